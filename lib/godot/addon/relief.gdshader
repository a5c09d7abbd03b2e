// Lightens and darkens what lies below. draw/hillshade.h tells what a texel holds.
shader_type canvas_item;

uniform float texel_pixels = 1.0;
uniform float strength = 0.0;

varying flat vec4 tint;

void vertex() {
	tint = COLOR;
}

// A cubic B-spline from four blended samples, since a linear blend shows its grid close up.
void fragment() {
	vec2 at = UV / TEXTURE_PIXEL_SIZE - 0.5;
	vec2 t = fract(at);
	vec2 first = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0;
	vec2 second = (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
	vec2 fourth = t * t * t / 6.0;
	vec2 later = 1.0 - first - second;
	vec2 low = (floor(at) - 0.5 + second / (first + second)) * TEXTURE_PIXEL_SIZE;
	vec2 high = (floor(at) + 1.5 + fourth / later) * TEXTURE_PIXEL_SIZE;
	float light = mix(
			mix(texture(TEXTURE, low).r, texture(TEXTURE, vec2(high.x, low.y)).r, later.x),
			mix(texture(TEXTURE, vec2(low.x, high.y)).r, texture(TEXTURE, high).r, later.x),
			later.y);
	// Where a pixel is a large blur, it gives way to the borders.
	light *= strength / sqrt(max(texel_pixels / 6.0, 1.0));
	COLOR = light > 0.0 ? vec4(1.0, 0.98, 0.9, light * 0.7) : vec4(0.1, 0.08, 0.15, -light);
	COLOR *= tint;
}
