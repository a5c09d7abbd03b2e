extends Node2D
## Paints countries on any map.pack. A click sends the army there, and it takes what it crosses.

const WHEEL: Array[int] = [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]

var army: int = -1  # the location that it last reached
var route: PackedInt32Array = []

@onready var map: MapcMap = $Map
@onready var camera: Camera2D = $Camera
@onready var marker: Node2D = $Army
@onready var line: Line2D = $Route
@onready var status: Label = $Overlay/Status


func _ready() -> void:
	map.pack_changed.connect(start)
	map.location_clicked.connect(march)
	map.location_hovered.connect(describe)
	if map.pack.is_open():
		start(null)
	else:
		status.text = "Copy a map.pack into this project's folder."


func start(old: MapcPack) -> void:
	route = []
	# If the map was rebuilt, colors and countries have followed their keys.
	army = map.pack.resolve(old.get_key(army)) if old else -1
	if army < 0:  # The first map, or another one.
		found_countries()
		camera.position = map.pack.get_label_point(army)
		camera.zoom = Vector2.ONE * 40.0 / sqrt(map.pack.get_pixels(army))
	marker.position = map.pack.get_label_point(army)


func found_countries() -> void:
	var level: int = MapcPack.REGION if map.pack.get_count(MapcPack.REGION) > 40 else MapcPack.AREA
	var owners: PackedInt32Array = map.pack.get_ancestors(level)
	var names: PackedStringArray = []
	for country: int in map.pack.get_count(level):
		names.push_back(map.pack.get_name(country, level).to_upper())
	army = 0
	var most_ways: int = -1
	for location: int in owners.size():
		if map.pack.get_kind(location) in [MapcPack.SEA, MapcPack.LAKE]:
			owners[location] = -1
		elif map.pack.get_kind(location) == MapcPack.LAND:
			var ways: int = map.pack.get_neighbors(location).size()
			if ways > most_ways and not map.pack.is_coastal(location):
				most_ways = ways
				army = location
	map.set_countries(owners, MapcPack.LOCATION, names)
	map.paint_categories(owners)


func march(to: int, _button: MouseButton) -> void:
	route = map.pack.find_path(army, to).slice(1)
	status.text = "%d steps" % route.size() if route or to == army else "No way there by land."


func describe(location: int) -> void:
	map.highlight([location] if location >= 0 else [])
	if location >= 0:
		status.text = "%s (%s)" % [map.pack.get_name(location), map.pack.get_key(location)]


func _process(delta: float) -> void:
	marker.position = map.nearest_copy(marker.position, camera.position)
	marker.scale = Vector2.ONE / camera.zoom
	line.width = 7.0 / camera.zoom.x
	var points: PackedVector2Array = [marker.position]
	for location: int in route:
		points.push_back(map.nearest_copy(map.pack.get_label_point(location), points[-1]))
	line.points = points
	if route:
		var speed: float = 3.0 * map.pack.get_distance(army, route[0])
		marker.position = marker.position.move_toward(points[1], speed * delta)
		if marker.position == points[1]:
			map.set_country(route[0], map.get_country(army))
			map.set_color(route[0], map.get_color(army))
			army = route[0]
			route.remove_at(0)


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	var wheel: InputEventMouseButton = event as InputEventMouseButton
	if motion and motion.button_mask:
		camera.position -= motion.relative / camera.zoom
	elif wheel and wheel.pressed and wheel.button_index in WHEEL:
		var from_middle: Vector2 = wheel.position - get_viewport_rect().size / 2.0
		var factor: float = 1.2 if wheel.button_index == MOUSE_BUTTON_WHEEL_UP else 1.0 / 1.2
		var zoom: float = clampf(camera.zoom.x * factor, 0.01, 100.0)
		camera.position += from_middle / camera.zoom - from_middle / zoom
		camera.zoom = Vector2(zoom, zoom)
