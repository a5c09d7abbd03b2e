@tool
extends RefCounted
## What a viewport shows of the map in one frame, and the tiles that this takes.
##
## A tile is a Vector3i: its column, its row, and the power of two of its texels' size in pixels.

const TILE_SIZE: int = 256
const LEAST_POWER: int = -10
## A texel is drawn from this many of the screen's pixels wide to twice as many.
const SMALLEST_TEXEL: float = 0.85
## How often a map that wraps is repeated at most, to each side.
const MOST_COPIES: int = 8

## In the map's pixels. It has no area if the map is out of sight.
var rect: Rect2
## The canvas's units to a pixel of the map. Widths and font sizes are in those.
var zoom: float
## The screen's pixels to a unit of the canvas, which is not 1 in a stretched window.
var density: float = 1.0
var power: int

var _most_power: int


func _init(map: Node2D, pack: MapcPack) -> void:
	var viewport: Viewport = map.get_viewport()
	var to_canvas: Transform2D = (
		viewport.global_canvas_transform * map.get_global_transform_with_canvas()
	)
	var canvas: Rect2 = viewport.get_visible_rect()
	zoom = maxf(to_canvas.x.length(), to_canvas.y.length())
	if not to_canvas.is_finite() or to_canvas.determinant() == 0.0 or not canvas.has_area():
		return
	var window: Window = viewport as Window
	if window and window.content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT:
		density = minf(window.size.x / canvas.size.x, window.size.y / canvas.size.y)
	var size: Vector2 = pack.get_size()
	_most_power = floori(log(size.x) / log(2.0) - 0.001) if size.x > 1 else 0
	power = clampi(ceili(log(SMALLEST_TEXEL / zoom / density) / log(2.0)), LEAST_POWER, _most_power)
	var seen: Rect2 = to_canvas.affine_inverse() * canvas
	var whole: Rect2 = Rect2(Vector2.ZERO, size)
	if pack.wraps():
		whole.position.x = seen.get_center().x - MOST_COPIES * size.x
		whole.size.x *= 2 * MOST_COPIES
	rect = seen.intersection(whole)


static func rect_of(tile: Vector3i) -> Rect2:
	var side: float = TILE_SIZE * pow(2.0, tile.z)
	return Rect2(tile.x * side, tile.y * side, side, side)


func limit_power(wanted: int) -> int:
	return mini(wanted, _most_power)


func get_tiles(tile_power: int) -> Array[Vector3i]:
	var tiles: Array[Vector3i] = []
	var side: float = TILE_SIZE * pow(2.0, tile_power)
	if rect.has_area():
		var first: Vector2i = (rect.position / side).floor()
		var end: Vector2i = (rect.end / side - Vector2(1e-4, 1e-4)).ceil()
		for row: int in range(first.y, end.y):
			for column: int in range(first.x, end.x):
				tiles.push_back(Vector3i(column, row, tile_power))
	return tiles
