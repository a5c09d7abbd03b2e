extends SceneTree
## Runs the scripts that session.py names on standard input, and prints what each returns.


class Actor:
	extends Node
	var action: Callable

	func _process(_delta: float) -> void:
		action.call()
		queue_free()


var map: MapcMap
var pack: MapcPack
## What the map's signals said since a test last emptied it.
var heard: Array = []
## For whatever a test keeps from one script to the next.
var kept: Dictionary = {}


func _initialize() -> void:
	_serve.call_deferred()


## Replaces the scene with one map, whose corner is that of the window.
func show_map(path: String) -> void:
	clear()
	map = MapcMap.new()
	map.pack_path = path
	map.pack_changed.connect(func(old: MapcPack) -> void: heard.push_back(["changed", old != null]))
	map.load_failed.connect(func(message: String) -> void: heard.push_back(["failed", message]))
	map.location_hovered.connect(func(at: int) -> void: heard.push_back(["hovered", at]))
	map.location_clicked.connect(
		func(at: int, button: MouseButton) -> void: heard.push_back(["clicked", at, button])
	)
	root.add_child(map)
	pack = map.pack


func clear() -> void:
	for child: Node in root.get_children():
		child.free()
	heard.clear()
	kept.clear()


func look(corner: Vector2, zoom: float) -> void:
	map.scale = Vector2(zoom, zoom)
	map.position = -corner * zoom


func settle() -> void:
	await process_frame
	await process_frame
	while not map.is_drawn():
		await process_frame


func save_frame(path: String) -> void:
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)


func press(at: Vector2, button: MouseButton, pressed: bool) -> void:
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.position = at
	event.button_index = button
	event.pressed = pressed
	root.push_input(event)


func move(to: Vector2) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = to
	root.push_input(event)


## Runs it in the next _process(), where a game moves its camera.
func in_process(action: Callable) -> void:
	var actor: Actor = Actor.new()
	actor.action = action
	root.add_child(actor)


func click(at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	press(at, button, true)
	press(at, button, false)


func _serve() -> void:
	while true:
		var path: String = OS.read_string_from_stdin().strip_edges()
		if path.is_empty():
			break
		var code: GDScript = GDScript.new()
		code.source_code = FileAccess.get_file_as_string(path)
		var result: Variant = null
		if code.reload() == OK:
			var snippet: RefCounted = code.new()
			result = await snippet.call(&"run", self)
		print("RESULT ", JSON.stringify(_plain(result), "", false, true))
	clear()
	quit()


func _plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value[0], value[1]]
		TYPE_RECT2:
			var rect: Rect2 = value
			return [rect.position.x, rect.position.y, rect.size.x, rect.size.y]
		TYPE_COLOR:
			var color: Color = value
			return "#" + color.to_html(color.a < 1.0)
		TYPE_FLOAT:
			var number: float = value
			return null if is_nan(number) else value
	if typeof(value) < TYPE_ARRAY:
		return value
	var items: Array = type_convert(value, TYPE_ARRAY)
	return items.map(_plain)
