@tool
extends RefCounted
## Keeps labels apart. It lists the boxes that are taken under each square that they touch.

const SQUARE: float = 64.0

var _taken: Dictionary = {}


## Takes all of the boxes, or none if one of them is not free.
func take(boxes: Array[Rect2]) -> bool:
	for box: Rect2 in boxes:
		for square: Vector2i in _squares_under(box):
			for other: Rect2 in _taken.get(square, []):
				if other.intersects(box):
					return false
	for box: Rect2 in boxes:
		for square: Vector2i in _squares_under(box):
			_taken[square] = _taken.get(square, []) + [box]
	return true


static func _squares_under(box: Rect2) -> Array[Vector2i]:
	var squares: Array[Vector2i] = []
	for y: int in range(floori(box.position.y / SQUARE), floori(box.end.y / SQUARE) + 1):
		for x: int in range(floori(box.position.x / SQUARE), floori(box.end.x / SQUARE) + 1):
			squares.push_back(Vector2i(x, y))
	return squares
