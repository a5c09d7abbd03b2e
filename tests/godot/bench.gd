extends SceneTree
## Times the demo's work on the processor, as the least of nine rounds. Drawing is not counted.
## usage: godot --path DEMO --resolution 1920x1080 --script bench.gd

const ROUNDS: int = 9

var map: MapcMap
var camera: Camera2D


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var demo: Node = (load("res://demo.tscn") as PackedScene).instantiate()
	root.add_child(demo)
	map = demo.get_node("Map")
	camera = demo.get_node("Camera")
	map.frame_budget = INF
	_time("opening the pack", func(_round: int) -> void: MapcPack.new().open(map.pack_path))
	var here: Vector2 = Vector2(map.pack.get_size()) * Vector2(0.54, 0.25)
	var location: int = map.pack.place_at(here)
	for zoom: float in [0.25, 1.0, 8.0]:
		_time("a whole view at a zoom of %s" % zoom, _show.bind(here, zoom))
	var colors: PackedColorArray = range(map.pack.get_count()).map(map.pack.get_color)
	_show(0, here, 1.0)
	_time("a frame with no change", func(_round: int) -> void: pass)
	_time("new colors", func(_round: int) -> void: map.paint(colors))
	_time("a new owner", func(nth: int) -> void: map.set_country(location, nth))
	_time("a new highlight", func(nth: int) -> void: map.highlight([location + nth % 2]))
	quit()


## Each round looks at another copy of a map that wraps, so that no tile is there yet.
func _show(nth: int, point: Vector2, zoom: float) -> void:
	camera.position = point + Vector2(3 * nth * map.pack.get_size().x, 0.0)
	camera.zoom = Vector2(zoom, zoom)
	camera.force_update_scroll()


func _time(job: String, change: Callable) -> void:
	var least: int = 1 << 62
	for nth: int in ROUNDS:
		var start: int = Time.get_ticks_usec()
		change.call(nth)
		map._draw_frame()
		least = mini(least, Time.get_ticks_usec() - start)
	print("%s: %.1f ms" % [job, least / 1000.0])
