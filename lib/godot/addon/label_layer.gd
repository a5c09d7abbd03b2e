@tool
extends Node2D
## The names of countries and places. The larger go first, and one that has no room is left out.

const View := preload("view.gd")
const LabelSpace := preload("label_space.gd")

## As `mapc export names` spells them in the context of a translation.
const LEVEL_NAMES: Array[String] = [
	"location", "province", "area", "region", "subcontinent", "continent"
]
## These are in font sizes: the side of the smallest place that is named, and of those that are
## named in their parent's stead; and the range of a country's letters.
const LEAST_SIDE: float = 2.4
const CHILD_SIDE: float = 4.2
const COUNTRY_SIZES: Vector2 = Vector2(0.65, 4.0)
## While the zoom moves, labels scale with the map by this much before they are placed anew.
const MOST_STRETCH: float = 0.12
## Fitting the countries' names goes over the whole map, and a war changes them in every frame.
const FIT_MSEC: int = 500


class MapLabel:
	var text: String
	var point: Vector2
	var angle: float = 0.0
	var size: float
	var weight: float
	var is_water: bool = false
	var is_country: bool = false


var pack: MapcPack
## Those that are drawn.
var labels: Array[MapLabel] = []

var _font: Font
var _font_size: int
var _level: int
var _colors: PackedColorArray  # on the ground, around that, and on the water
var _countries: PackedInt32Array
var _country_names: PackedStringArray
var _country_spots: PackedVector2Array
var _country_sizes: PackedFloat32Array
var _spaced_fonts: Dictionary = {}
var _covered: Rect2
var _zoom: float = 0.0  # the one that the labels were placed for
var _last_zoom: float = 0.0
var _countries_changed: bool = false
var _next_fit_msec: int = 0


func set_countries(countries: PackedInt32Array, names: PackedStringArray) -> void:
	_countries = countries
	_countries_changed = true
	if names != _country_names:
		_country_names = names
		_next_fit_msec = 0


func outdate() -> void:
	_zoom = 0.0
	_country_sizes.clear()


## Returns whether the labels are up to date.
func update(view: View, style: MapcStyle) -> bool:
	_take_style(style)
	if _countries_changed and Time.get_ticks_msec() >= _next_fit_msec:
		_countries_changed = false
		_next_fit_msec = Time.get_ticks_msec() + FIT_MSEC
		_country_spots = pack._make_country_labels(_countries, _country_names)
		outdate()
	var is_zooming: bool = view.zoom != _last_zoom
	var may_stay: bool = absf(_zoom / view.zoom - 1.0) <= (MOST_STRETCH if is_zooming else 0.0)
	_last_zoom = view.zoom
	if view.rect.has_area() and not (may_stay and _covered.encloses(view.rect)):
		_place(view)
	return not _countries_changed and (_zoom == view.zoom or not view.rect.has_area())


func _place(view: View) -> void:
	# For more than the view, so that a pan seldom has to place them again.
	_covered = view.rect.grow(160.0 / view.zoom)
	_zoom = view.zoom
	if _country_sizes.is_empty():
		_measure_countries()
	labels.clear()
	var space: LabelSpace = LabelSpace.new()
	for label: MapLabel in _largest_first(_find_countries()) + _largest_first(_find_places()):
		if space.take(_boxes_of(label)):
			labels.push_back(label)
	queue_redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED:
		outdate()


func _draw() -> void:
	if _zoom == 0.0:
		return
	# All outlines and then all letters, so that Godot can draw them in few batches.
	for is_outline: bool in [true, false]:
		for label: MapLabel in labels:
			var size: int = _drawn_size(label)
			var face: Font = _font_of(label)
			var start: Vector2 = Vector2(
				-face.get_string_size(label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x / 2.0,
				(face.get_ascent(size) - face.get_descent(size)) / 2.0
			)
			draw_set_transform(label.point, label.angle, Vector2.ONE * label.size / size / _zoom)
			if not is_outline:
				var ink: Color = _colors[2 if label.is_water else 0]
				draw_string(face, start, label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, ink)
			elif not label.is_water:
				draw_string_outline(
					face, start, label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, 4, _colors[1]
				)


func _take_style(style: MapcStyle) -> void:
	var font: Font = style.font if style.font else ThemeDB.fallback_font
	var size: int = maxi(style.font_size, 4)
	var colors: PackedColorArray = [
		style.label_color, style.label_outline_color, style.water_label_color
	]
	if font != _font or size != _font_size or colors != _colors or style.label_level != _level:
		_font = font
		_font_size = size
		_colors = colors
		_level = style.label_level
		_spaced_fonts.clear()
		outdate()


static func _largest_first(found: Array[MapLabel]) -> Array[MapLabel]:
	found.sort_custom(func(a: MapLabel, b: MapLabel) -> bool: return a.weight > b.weight)
	return found


## Godot keeps letters for each size, so a country's are drawn at one of a few and scaled down.
func _drawn_size(label: MapLabel) -> int:
	return ceili(label.size / 4.0) * 4 if label.is_country else roundi(label.size)


func _font_of(label: MapLabel) -> Font:
	if not label.is_country:
		return _font
	var size: int = _drawn_size(label)
	if not _spaced_fonts.has(size):
		var spaced: FontVariation = FontVariation.new()
		spaced.base_font = _font
		spaced.spacing_glyph = roundi(size / 6.0)
		_spaced_fonts[size] = spaced
	return _spaced_fonts[size]


func _width_of(label: MapLabel) -> float:
	var size: int = _drawn_size(label)
	var drawn: Vector2 = _font_of(label).get_string_size(
		label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, size
	)
	return drawn.x * label.size / size


## In the canvas's units. A slanting label takes a row of small boxes.
func _boxes_of(label: MapLabel) -> Array[Rect2]:
	var width: float = _width_of(label) + _font_size * 0.6
	var count: int = 1 if label.angle == 0.0 else ceili(width / label.size)
	var turn: Transform2D = Transform2D(label.angle, label.point * _zoom)
	var boxes: Array[Rect2] = []
	for i: int in count:
		var left: float = width * i / count - width / 2.0
		boxes.push_back(turn * Rect2(left, -0.7 * label.size, width / count, 1.4 * label.size))
	return boxes


## How far east each copy of a box lies that is in view.
func _shifts_of(box: Rect2) -> Array[float]:
	var shifts: Array[float] = []
	if box.end.y < _covered.position.y or box.position.y > _covered.end.y:
		return shifts
	var width: float = pack.get_size().x
	var first: int = ceili((_covered.position.x - box.end.x) / width)
	for copy: int in range(first, floori((_covered.end.x - box.position.x) / width) + 1):
		if copy == 0 or pack.wraps():
			shifts.push_back(copy * width)
	return shifts


func _find_countries() -> Array[MapLabel]:
	var found: Array[MapLabel] = []
	var sizes: Vector2 = COUNTRY_SIZES * _font_size
	for country: int in _country_names.size():
		if _country_sizes[country] * _zoom < sizes.x or _is_seen_from_within(country):
			continue
		var middle: Vector2 = _country_spots[3 * country]
		var room: Vector2 = _country_spots[3 * country + 2]
		for shift: float in _shifts_of(Rect2(middle, Vector2.ZERO).grow(room.x / 2.0)):
			var label: MapLabel = MapLabel.new()
			label.text = tr(_country_names[country])
			label.point = middle + Vector2(shift, 0.0)
			label.angle = _country_spots[3 * country + 1].angle()
			label.size = minf(_country_sizes[country] * _zoom, sizes.y)
			label.weight = room.x * room.y
			label.is_country = true
			found.push_back(label)
	return found


## The size of letters that fills each country, in the map's pixels.
func _measure_countries() -> void:
	var label: MapLabel = MapLabel.new()
	label.is_country = true
	label.size = 24.0
	_country_sizes.clear()
	for country: int in _country_names.size():
		var room: Vector2 = _country_spots[3 * country + 2]
		label.text = tr(_country_names[country])
		var size: float = minf(room.y * 0.4, room.x * 0.72 * label.size / _width_of(label))
		_country_sizes.push_back(size if label.text else INF)


## Then a country's own name gives way to those of its areas and provinces.
func _is_seen_from_within(country: int) -> bool:
	if country < 0 or country >= _country_sizes.size():
		return true
	return _country_sizes[country] * _zoom > 2.0 * COUNTRY_SIZES.y * _font_size


func _find_places() -> Array[MapLabel]:
	var found: Array[MapLabel] = []
	var top: int = MapcPack.CONTINENT
	while top > 0 and pack.get_count(top) == 0:
		top -= 1
	if _level != MapcStyle.LabelLevel.NONE and top >= _level:
		for index: int in pack.get_count(top):
			_find_within(index, top, found)
	return found


## Goes down the hierarchy for as long as the places are large on the screen.
func _find_within(index: int, at: int, found: Array[MapLabel]) -> void:
	var side: float = sqrt(pack.get_pixels(index, at)) * _zoom / _font_size
	if side < LEAST_SIDE or _shifts_of(pack.get_box(index, at)).is_empty():
		return
	var children: PackedInt32Array = pack.get_children(index, at)
	var text: String = pack.get_name(index, at)
	var is_water: bool = pack.get_kind(index, at) in [MapcPack.SEA, MapcPack.LAKE]
	var child_side: float = side / sqrt(maxi(children.size(), 1)) / (2.5 if is_water else 1.0)
	var goes_down: bool = child_side >= CHILD_SIDE or text.is_empty()
	if _level >= 0:
		goes_down = at > _level
	var count_before: int = found.size()
	if goes_down:
		for child: int in children:
			_find_within(child, at - 1, found)
	if text.is_empty() or found.size() > count_before or (_level >= 0 and at != _level):
		return
	var point: Vector2 = pack.get_label_point(index, at)
	if _level < 0 and at > MapcPack.LOCATION and _country_names:
		if not _is_seen_from_within(_countries[pack.place_at(point)]):
			return
	for shift: float in _shifts_of(Rect2(point, Vector2.ZERO).grow(5.0 * _font_size / _zoom)):
		var label: MapLabel = MapLabel.new()
		label.text = tr(text, "%s/%s" % [LEVEL_NAMES[at], pack.get_key(index, at)])
		label.point = point + Vector2(shift, 0.0)
		label.size = roundf(_font_size * (1.0 if is_water else 1.0 + 0.08 * at))
		label.weight = side
		label.is_water = is_water
		if _width_of(label) < (0.8 if is_water else 1.7) * side * _font_size:
			found.push_back(label)
