// Looks each texel's location up in the palette. draw/fill.h tells what a texel holds.
shader_type canvas_item;

uniform sampler2D palette : source_color, filter_nearest;
uniform float texel_pixels = 1.0;
uniform float density = 1.0;
uniform float country_glow = 0.0;
uniform float coast_glow = 0.0;

varying flat vec4 tint;

void vertex() {
	tint = COLOR;
}

vec4 color_of(float texel) {
	uint bits = floatBitsToUint(texel);
	int index = int(bits & 2097151u) - 1;
	if (index < 0) {
		return vec4(0.0);
	}
	int columns = textureSize(palette, 0).x;
	vec4 entry = texelFetch(palette, ivec2(index % columns, index / columns), 0);
	float from_edge = float((bits >> 21u) & 255u) / 16.0 * texel_pixels;
	float glow = max(1.0 - from_edge / min(13.0 * density, 15.9 * texel_pixels), 0.0);
	glow *= glow;
	if (entry.a < 0.25) {
		return vec4(mix(entry.rgb, vec3(0.85, 0.95, 0.95), glow * coast_glow), 1.0);
	}
	// A color times itself is a deeper one of the same hue.
	float deepen = entry.a > 0.75 ? glow * country_glow : 0.0;
	return vec4(mix(entry.rgb, entry.rgb * entry.rgb * 0.9, deepen), 1.0);
}

// Indexes cannot be blended, so the colors of four texels are.
void fragment() {
	vec2 at = UV / TEXTURE_PIXEL_SIZE - 0.5;
	ivec2 corner = ivec2(floor(at));
	vec2 part = fract(at);
	vec4 north = mix(color_of(texelFetch(TEXTURE, corner, 0).r),
			color_of(texelFetch(TEXTURE, corner + ivec2(1, 0), 0).r), part.x);
	vec4 south = mix(color_of(texelFetch(TEXTURE, corner + ivec2(0, 1), 0).r),
			color_of(texelFetch(TEXTURE, corner + ivec2(1, 1), 0).r), part.x);
	vec4 color = mix(north, south, part.y);
	COLOR = vec4(color.rgb / max(color.a, 0.001), color.a) * tint;
}
