@tool
extends "tile_layer.gd"
## The colors of the locations. A tile holds indexes, so new colors need no new tiles.

## The country of each location.
var countries: PackedInt32Array

var _coarser_by: int


func _init(coarser_by: int) -> void:
	super(preload("fill.gdshader"))
	texture_filter = TEXTURE_FILTER_NEAREST
	_coarser_by = coarser_by


func _choose_power(view: View) -> int:
	return view.power + _coarser_by


func _make_tile(tile: Vector3i) -> Resource:
	return _texture_of(pack._make_fill(tile, countries))
