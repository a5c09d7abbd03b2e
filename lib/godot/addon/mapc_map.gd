@tool
class_name MapcMap
extends Node2D
## Shows a map.pack. One unit is one pixel of the map, and a map that wraps repeats to both sides.
##
## An array "by index" has an item for each place of a level, in the order of [member pack].

## The map was opened, or opened again after a build. Indexes have changed: the colors, countries
## and highlight have followed their keys, and a game's own arrays can with [method carry].
## `old` is null the first time.
signal pack_changed(old: MapcPack)
## The file could not be opened. The map that was shown stays.
signal load_failed(message: String)
## The mouse is over another location, or -1 for none.
signal location_hovered(location: int)
## A mouse button was pressed and released on a location, with no drag between.
signal location_clicked(location: int, button: MouseButton)

const View := preload("view.gd")
const Layers := preload("layers.gd")
const Coloring := preload("coloring.gd")
const Mouse := preload("mouse.gd")

const WATCH_MSEC: int = 500
## A copy that sets the length first can end with no change to the stamp, whose time is in seconds.
const QUIET_TRIES: int = 3

@export_file("*.pack") var pack_path: String = "res://map.pack":
	set(value):
		pack_path = value
		if is_inside_tree():
			reload()
## Whether to open the file again when it changes.
@export var watch: bool = true
@export var style: MapcStyle = MapcStyle.new():
	set(value):
		style = value if value else MapcStyle.new()
## The time in a frame after which no more tiles are begun, but for one in each layer.
@export_range(0.0, 100.0, 0.5, "suffix:ms") var frame_budget: float = 5.0

## The map's places. It is open once this node is in the tree, and is replaced by each reload.
var pack: MapcPack = MapcPack.new()

var _layers: Layers
var _colors: PackedColorArray
var _color_level: int = MapcPack.LOCATION
var _column: Array = []  # the arguments of paint_column(), while its colors are shown
var _kind_colors: PackedColorArray  # those that the palette was made with; empty if it is outdated
var _countries: PackedInt32Array
var _country_names: PackedStringArray
var _countries_changed: bool = false
var _highlighted: PackedInt32Array
var _highlight_level: int = MapcPack.LOCATION
var _stamp: Array = []
var _next_watch_msec: int = 0
var _problem: String = ""
var _tries_left: int = 0
var _is_drawn: bool = false
var _hovered: int = -1
var _mouse: Mouse


# Unlike _enter_tree(), this still runs if a script that extends this one has its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		# The tree's signal, and not _process(), since the camera of a paused game may still move.
		get_tree().process_frame.connect(_on_frame)
		if not _mouse:
			_mouse = Mouse.new()
			_mouse.stirred.connect(_update_hovered)
			_mouse.clicked.connect(_on_mouse_clicked)
			add_child(_mouse, false, INTERNAL_MODE_FRONT)
		if _read_stamp() != _stamp:
			reload()
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().process_frame.disconnect(_on_frame)


func _on_frame() -> void:
	# A call that is deferred from here would run before _process(). One from a timer runs after
	# that and the tweens, when the camera is where it will be drawn.
	get_tree().create_timer(0.0).timeout.connect(_end_frame, CONNECT_DEFERRED)
	if watch and Time.get_ticks_msec() >= _next_watch_msec:
		_next_watch_msec = Time.get_ticks_msec() + WATCH_MSEC
		if _read_stamp() != _stamp:
			reload()
		elif _tries_left > 0:
			_tries_left -= 1
			if MapcPack.new().open(_find_file()).is_empty():
				reload()


func _end_frame() -> void:
	# The map may have moved under a mouse that is still.
	if is_inside_tree() and can_process():
		_update_hovered()
	_draw_frame()


func _find_under_mouse() -> int:
	if not pack.is_open() or not is_inside_tree() or not is_visible_in_tree():
		return -1
	var to_canvas: Transform2D = get_global_transform_with_canvas()
	if to_canvas.determinant() == 0.0:
		return -1
	var point: Vector2 = to_canvas.affine_inverse() * _mouse.point
	return pack.place_at(point) if point.length() < 1e8 else -1


func _update_hovered() -> void:
	var location: int = _find_under_mouse()
	if location != _hovered:
		_hovered = location
		location_hovered.emit(location)


func _on_mouse_clicked(button: MouseButton) -> void:
	var location: int = _find_under_mouse()
	if location >= 0:
		location_clicked.emit(location, button)


func _get_configuration_warnings() -> PackedStringArray:
	return [_problem] if _problem else []


## Opens the file now. If that fails, the map that is shown stays.
func reload() -> bool:
	_stamp = _read_stamp()
	var fresh: MapcPack = MapcPack.new()
	_problem = fresh.open(_find_file())
	_tries_left = QUIET_TRIES if _problem else 0
	update_configuration_warnings()
	if _problem:
		if not Engine.is_editor_hint():
			push_error(_problem)
		load_failed.emit(_problem)
		return false
	if not pack.is_open() or fresh.get_fingerprint() != pack.get_fingerprint():
		if not fresh.has_border_lines() and fresh.get_count() > 1:
			push_warning("%s has no border lines: build it again with this mapc" % _find_file())
		_take_pack(fresh)
	return true


## Takes an array by index from the pack `old` to today's. A place keeps its own value, a new one
## takes that of the place which it was cut from, and any other gets `otherwise`.
func carry(
	values: Variant, old: MapcPack, otherwise: Variant, level: int = MapcPack.LOCATION
) -> Array:
	var carried: Array = []
	if not old or not old.is_open():
		_fail("carry", '"old" is no open pack: give the one from the signal pack_changed')
	elif _has_level("carry", level) and _is_by_index("carry", values, level, old):
		for source: int in pack.match_keys(old.get_keys(level), level):
			carried.push_back(values[source] if source >= 0 else otherwise)
	return carried


## Gives each place of a level a color, by index. It is blended over the ground's by its alpha.
## An empty array takes all colors off.
func paint(colors: PackedColorArray, level: int = MapcPack.LOCATION) -> void:
	if _has_level("paint", level) and (colors.is_empty() or _is_by_index("paint", colors, level)):
		_colors = colors.duplicate()
		_color_level = level
		_column = []
		_kind_colors = []


## Paints numbers through a gradient that runs from `limits.x` to `limits.y`, or else from the
## lowest to the highest. NAN is left unpainted.
func paint_numbers(
	numbers: Variant,
	level: int = MapcPack.LOCATION,
	gradient: Gradient = null,
	limits: Vector2 = Vector2.ZERO
) -> void:
	if not _has_level("paint_numbers", level) or not _is_by_index("paint_numbers", numbers, level):
		return
	var items: Array = type_convert(numbers, TYPE_ARRAY)
	for item: Variant in items:
		if not (item is float or item is int):
			_fail("paint_numbers", "%s is no number: call paint_categories()" % var_to_str(item))
			return
	paint(Coloring.of_numbers(items, gradient, limits), level)


## Paints equal values alike, in their color from `colors` or else in one that is made up.
## Negative numbers, "" and null are left unpainted.
func paint_categories(
	values: Variant, level: int = MapcPack.LOCATION, colors: Dictionary = {}
) -> void:
	if _has_level("paint_categories", level) and _is_by_index("paint_categories", values, level):
		if colors.values().all(func(color: Variant) -> bool: return color is Color):
			var items: Array = type_convert(values, TYPE_ARRAY)
			paint(Coloring.of_categories(items, colors), level)
		else:
			_fail("paint_categories", 'each value of "colors" must be a Color')


## Paints a column of the pack's data, and again after each reload.
func paint_column(
	column: String, level: int = MapcPack.LOCATION, gradient: Gradient = null
) -> void:
	var type: int = pack.get_column_type(column, level)
	if type == MapcPack.DATA_TEXT:
		paint_categories(pack.get_texts(column, level), level)
	elif type >= 0:
		paint_numbers(pack.get_numbers(column, level), level, gradient)
	if type >= 0:
		_column = [column, level, gradient]


## Paints one place, and leaves the others.
func set_color(index: int, color: Color, level: int = MapcPack.LOCATION) -> void:
	if not _has_place("set_color", index, level):
		return
	if level < _color_level or _colors.is_empty():
		var colors: PackedColorArray = []
		for location: int in pack.get_count():
			colors.push_back(get_color(location))
		paint(colors)
	var targets: PackedInt32Array = [index]
	for at: int in range(level, _color_level, -1):
		var parents: PackedInt32Array = targets
		targets = []
		for parent: int in parents:
			targets.append_array(pack.get_children(parent, at))
	for target: int in targets:
		_colors[target] = color
	_column = []
	_kind_colors = []


## The color that a location was painted, or a transparent one.
func get_color(location: int) -> Color:
	if not _has_place("get_color", location, MapcPack.LOCATION) or _colors.is_empty():
		return Color.TRANSPARENT
	return _colors[pack.get_ancestor(location, _color_level)]


## Draws borders between countries, and their names. `owners` has a country's number for each
## index, or -1 for none, and `names` a name for each number. Their colors are up to [method paint].
func set_countries(
	owners: PackedInt32Array, level: int = MapcPack.LOCATION, names: PackedStringArray = []
) -> void:
	if _has_level("set_countries", level):
		if owners.is_empty() or _is_by_index("set_countries", owners, level):
			_countries = pack._spread(owners, level)
			_country_names = names.duplicate()
			_countries_changed = true


func set_country(location: int, country: int) -> void:
	if _has_place("set_country", location, MapcPack.LOCATION):
		_countries[location] = maxi(country, -1)
		_countries_changed = true


func get_country(location: int) -> int:
	return _countries[location] if _has_place("get_country", location, MapcPack.LOCATION) else -1


## Lightens these places, and draws one outline around them. An empty array takes that off.
func highlight(indexes: PackedInt32Array, level: int = MapcPack.LOCATION) -> void:
	if not _has_level("highlight", level):
		return
	var marks: PackedInt32Array = []
	marks.resize(pack.get_count(level))
	marks.fill(-1)
	for index: int in indexes:
		if not _has_place("highlight", index, level):
			return
		marks[index] = 0
	_highlighted = indexes.duplicate()
	_highlight_level = level
	_layers.set_highlighted(pack._spread(marks, level))
	_kind_colors = []


## The index of the place at a global position, such as the mouse's. -1 off the map.
func place_at(global_point: Vector2, level: int = MapcPack.LOCATION) -> int:
	return pack.place_at(to_local(global_point), level)


## On a map that wraps, the copy of a point that is nearest to another. Else the point itself.
func nearest_copy(point: Vector2, near: Vector2) -> Vector2:
	if pack.is_open() and pack.wraps():
		var width: float = pack.get_size().x
		point.x += roundf((near.x - point.x) / width) * width
	return point


## Whether the last frame had all its tiles. A loading screen or a screenshot can wait for it.
func is_drawn() -> bool:
	return _is_drawn


func _draw_frame() -> void:
	if not _layers or not is_inside_tree() or not is_visible_in_tree():
		return
	var until_usec: int = Time.get_ticks_usec() + int(minf(frame_budget, 1e6) * 1000.0)
	if _countries_changed:
		_layers.set_countries(_countries.duplicate(), _country_names)
	var kind_colors: PackedColorArray = [
		style.land_color, style.impassable_color, style.sea_color, style.lake_color
	]
	if _countries_changed or _kind_colors != kind_colors:
		_kind_colors = kind_colors
		_layers.set_colors(_colors, _color_level, _kind_colors)
	_countries_changed = false
	_is_drawn = _layers.update(View.new(self, pack), style, until_usec)


## The header has a checksum of the whole, which tells two builds in the same second apart.
func _read_stamp() -> Array:
	var path: String = _find_file()
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if not file:
		return [path]
	return [path, FileAccess.get_modified_time(path), file.get_length(), file.get_buffer(32)]


## The inspector stores a file that is picked as a uid:// name.
func _find_file() -> String:
	var id: int = ResourceUID.text_to_id(pack_path)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else pack_path


func _take_pack(fresh: MapcPack) -> void:
	var old: MapcPack = pack if pack.is_open() else null
	pack = fresh
	if _layers:
		_layers.free()
	_layers = Layers.new(pack)
	add_child(_layers, false, INTERNAL_MODE_FRONT)
	if old:
		_carry_all(old)
	else:
		set_countries([])
	_hovered = -1
	_is_drawn = false
	pack_changed.emit(old)


func _carry_all(old: MapcPack) -> void:
	if _colors:
		_colors = carry(_colors, old, Color.TRANSPARENT, _color_level)
	if _column:
		paint_column.callv(_column)
	var countries: PackedInt32Array = carry(_countries, old, -1)
	set_countries(countries, MapcPack.LOCATION, _country_names)
	var heirs: PackedInt32Array = []
	for index: int in _highlighted:
		var heir: int = pack.resolve(old.get_key(index, _highlight_level), _highlight_level)
		if heir >= 0:
			heirs.push_back(heir)
	highlight(heirs, _highlight_level)


func _fail(method: String, message: String) -> bool:
	push_error("MapcMap.%s: %s" % [method, message])
	return false


func _has_level(method: String, level: int) -> bool:
	if not pack.is_open():
		return _fail(method, "%s is not open: wait for the signal pack_changed" % pack_path)
	if level < 0 or level >= MapcPack.LEVEL_COUNT:
		return _fail(method, '"level" is %d: give one of MapcPack.LOCATION to CONTINENT' % level)
	return true


func _has_place(method: String, index: int, level: int) -> bool:
	if not _has_level(method, level):
		return false
	var count: int = pack.get_count(level)
	if index < 0 or index >= count:
		var facts: Array = [index, count, Layers.LabelLayer.LEVEL_NAMES[level]]
		return _fail(method, "an index is %d, but the map has %d %ss, counted from 0" % facts)
	return true


func _is_by_index(method: String, values: Variant, level: int, of: MapcPack = pack) -> bool:
	if typeof(values) < TYPE_ARRAY:
		return _fail(method, "give an array, not %s" % type_string(typeof(values)))
	if len(values) != of.get_count(level):
		var facts: Array = [len(values), of.get_count(level), Layers.LabelLayer.LEVEL_NAMES[level]]
		return _fail(method, "the array has %d items, but needs %d: one for each %s" % facts)
	return true
