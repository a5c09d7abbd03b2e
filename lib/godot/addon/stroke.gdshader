// Widens a line on the screen, with soft edges and round ends. draw/strokes.h tells of the mesh.
shader_type canvas_item;

uniform vec4 color : source_color;
uniform float width = 1.0;
uniform float texel_pixels = 1.0;
uniform float density = 1.0;

varying vec2 from_line;
varying vec2 in_tile;
varying flat vec4 tint;

void vertex() {
	from_line = UV * (max(width * density, 1.0) / 2.0 + 1.0);
	VERTEX += from_line / texel_pixels;
	in_tile = VERTEX;
	tint = COLOR;
}

void fragment() {
	float pixels = width * density;
	// A line that is thinner than a pixel is drawn fainter.
	float cover = clamp(max(pixels, 1.0) / 2.0 + 0.5 - length(from_line), 0.0, 1.0);
	cover *= min(pixels, 1.0);
	// The next tile draws its own part of the same line.
	bool is_own = all(greaterThanEqual(in_tile, vec2(0.0))) && all(lessThan(in_tile, vec2(256.0)));
	COLOR = vec4(color.rgb, is_own ? color.a * cover : 0.0) * tint;
}
