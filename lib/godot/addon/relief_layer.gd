@tool
extends "tile_layer.gd"
## Light and shade on the slopes.


func _init() -> void:
	super(preload("relief.gdshader"))
	texture_filter = TEXTURE_FILTER_LINEAR


func _choose_power(view: View) -> int:
	return maxi(view.power, 0)


func _make_tile(tile: Vector3i) -> Resource:
	return _texture_of(pack._make_relief(tile))
