@tool
extends Node
## Follows the mouse for a map. It is a node of its own, so that a script which extends the map
## may have its own _unhandled_input().

## The mouse has moved, or pressed or released a button.
signal stirred
signal clicked(button: MouseButton)

const MOST_CLICK_DRIFT: float = 6.0

## In the viewport. Infinite while the mouse is outside the window, or a control has it.
var point: Vector2 = Vector2.INF

var _pressed_at: Dictionary = {}  # by button, until it is dragged


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_MOUSE_EXIT or what == NOTIFICATION_EXIT_TREE:
		point = Vector2.INF


# All motion comes here, and then to _unhandled_input() unless something takes it.
func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		point = Vector2.INF
		_forget_drags((event as InputEventMouseMotion).position)


func _unhandled_input(event: InputEvent) -> void:
	if not event is InputEventMouse:
		return
	point = (event as InputEventMouse).position
	_forget_drags(point)
	stirred.emit()
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click and click.button_index <= MOUSE_BUTTON_MIDDLE:
		if click.pressed:
			_pressed_at[click.button_index] = click.position
		elif _pressed_at.erase(click.button_index):
			clicked.emit(click.button_index)


func _forget_drags(now_at: Vector2) -> void:
	for button: int in _pressed_at.keys():
		var pressed_at: Vector2 = _pressed_at[button]
		if pressed_at.distance_to(now_at) > MOST_CLICK_DRIFT:
			_pressed_at.erase(button)
