@tool
extends "tile_layer.gd"
## Lines of one color and width: the borders between groups of locations, or rivers of some sizes.

enum {
	BETWEEN_GROUND = 1,
	BETWEEN_WATER = 2,
	BETWEEN_SEA_AND_GROUND = 4,
	BETWEEN_LAKE_AND_GROUND = 8,
	BETWEEN_ANY = 15,
}

## A tile knows only the lines that come this near to it, in the screen's pixels.
const MOST_WIDTH: float = 24.0

## The group of each location.
var groups: PackedInt32Array

var _between: int
var _river_sizes: Vector2i


func _init(between: int, river_sizes: Vector2i = Vector2i.ZERO) -> void:
	super(preload("stroke.gdshader"))
	_between = between
	_river_sizes = river_sizes


func set_style(color: Color, width: float, opacity: float = 1.0) -> void:
	visible = color.a * opacity > 0.0 and width > 0.0
	set_uniform(&"color", Color(color, color.a * opacity))
	set_uniform(&"width", minf(width, MOST_WIDTH))


func _make_tile(tile: Vector3i) -> Resource:
	var strip: PackedVector2Array = (
		pack._make_borders(tile, groups, _between)
		if _between
		else pack._make_rivers(tile, _river_sizes)
	)
	if strip.is_empty():
		return null
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = strip.slice(0, strip.size() >> 1)
	arrays[Mesh.ARRAY_TEX_UV] = strip.slice(strip.size() >> 1)
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
	return mesh


func _draw_tile(made: Resource, rect: Rect2) -> void:
	draw_mesh(made as Mesh, null, Transform2D(0.0, rect.size / View.TILE_SIZE, 0.0, rect.position))
