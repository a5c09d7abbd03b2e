@tool
extends Node2D
## One layer of the map. It makes the tiles in view as time allows, and drops those that are far.
##
## The tiles of the last zoom are shown until those of the new one cover more of the view.

const View := preload("view.gd")
## How far a change can show outside its own place, in texels.
const MARGIN: float = 18.0

var pack: MapcPack
## Whether the tiles that are shown leave no gap.
var covers_view: bool = false

var _shader: ShaderMaterial = ShaderMaterial.new()
var _tiles: Dictionary = {}  # a Resource for each, or null if it has nothing to draw
var _outdated: Dictionary = {}
var _shown: Array[Vector3i] = []
var _shown_power: int = 0


func _init(code: Shader) -> void:
	_shader.shader = code
	material = _shader


## Even the same value would make an idle editor, or a game that saves power, draw a frame.
func set_uniform(uniform: StringName, value: Variant) -> void:
	if _shader.get_shader_parameter(uniform) != value:
		_shader.set_shader_parameter(uniform, value)


## Makes at least one tile that is due, and more until that time. Returns whether that was all.
func update(view: View, until_usec: int) -> bool:
	var power: int = view.limit_power(_choose_power(view))
	var has_made_one: bool = false
	var is_done: bool = true
	covers_view = true
	for tile: Vector3i in view.get_tiles(power):
		if _tiles.has(tile) and not _outdated.has(tile):
			continue
		if not has_made_one or Time.get_ticks_usec() < until_usec:
			_tiles[tile] = _make_tile(tile)
			_outdated.erase(tile)
			has_made_one = true
			queue_redraw()
		else:
			is_done = false
			covers_view = covers_view and _tiles.has(tile)
	if covers_view or _covered_area(view, power) > _covered_area(view, _shown_power):
		_shown_power = power
	_choose_shown(view, power)
	var texel: float = pow(2.0, _shown_power) * view.zoom * view.density
	set_uniform(&"texel_pixels", texel)
	set_uniform(&"density", view.density)
	return is_done


func clear() -> void:
	if _tiles:
		_tiles.clear()
		_outdated.clear()
		_shown.clear()
		queue_redraw()


## Has the tiles that touch one of these boxes made again. Until then they stay as they are.
func outdate(boxes: Array[Rect2]) -> void:
	var width: float = pack.get_size().x
	for tile: Vector3i in _tiles:
		var rect: Rect2 = View.rect_of(tile).grow(MARGIN * pow(2.0, tile.z) + 1.0)
		for box: Rect2 in boxes:
			if pack.wraps():
				box.position.x += roundf((rect.get_center().x - box.get_center().x) / width) * width
			if box.intersects(rect):
				_outdated[tile] = true
				break


func _covered_area(view: View, power: int) -> float:
	var area: float = 0.0
	for tile: Vector3i in _tiles:
		if tile.z == power:
			area += View.rect_of(tile).intersection(view.rect).get_area()
	return area


func _choose_shown(view: View, power: int) -> void:
	var shown: Array[Vector3i] = []
	for tile: Vector3i in _tiles.keys():
		var rect: Rect2 = View.rect_of(tile)
		if tile.z not in [power, _shown_power] or not rect.grow(rect.size.x).intersects(view.rect):
			_tiles.erase(tile)
			_outdated.erase(tile)
		elif tile.z == _shown_power and rect.intersects(view.rect):
			shown.push_back(tile)
	if shown != _shown:
		_shown = shown
		queue_redraw()


func _draw() -> void:
	var bounds: Rect2 = View.rect_of(_shown[0]) if _shown else Rect2()
	for tile: Vector3i in _shown:
		bounds = bounds.merge(View.rect_of(tile))
		var made: Resource = _tiles[tile]
		if made:
			_draw_tile(made, View.rect_of(tile))
	# Godot would cull a mesh by where it lies before its transform.
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, bounds)


func _choose_power(view: View) -> int:
	return view.power


func _make_tile(_tile: Vector3i) -> Resource:
	return null


## A texture, unless a layer draws otherwise. It has the same number of spare texels on each side.
func _draw_tile(made: Resource, rect: Rect2) -> void:
	var texture: Texture2D = made
	var size: Vector2 = Vector2.ONE * View.TILE_SIZE
	draw_texture_rect_region(
		texture, rect, Rect2((texture.get_size() - size) / 2.0, size), Color.WHITE, false, false
	)


static func _texture_of(floats: PackedByteArray) -> Texture2D:
	if floats.is_empty():
		return null
	var side: int = roundi(sqrt(floats.size() / 4.0))
	var image: Image = Image.create_from_data(side, side, false, Image.FORMAT_RF, floats)
	return ImageTexture.create_from_image(image)
