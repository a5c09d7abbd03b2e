@tool
extends Node2D
## All that is drawn of one pack, from the bottom up, and what of it shows at which zoom.

const View := preload("view.gd")
const TileLayer := preload("tile_layer.gd")
const FillLayer := preload("fill_layer.gd")
const ReliefLayer := preload("relief_layer.gd")
const StrokeLayer := preload("stroke_layer.gd")
const LabelLayer := preload("label_layer.gd")

const PALETTE_COLUMNS: int = 2048
## Borders fade in while the usual place of their level grows from this wide to this, on the canvas.
const FADE: Vector2 = Vector2(9.0, 24.0)
## From brooks to the largest: the range of their sizes.
const RIVER_SIZES: Array[Vector2i] = [Vector2i(1, 84), Vector2i(85, 169), Vector2i(170, 255)]
## When more locations change than this, it is quicker not to ask which tiles they touch.
const MOST_BOXES: int = 200

var labels: LabelLayer = LabelLayer.new()

var _pack: MapcPack
## Coarse tiles that are made at once, and fill the gaps until the fine ones are there.
var _backdrop: FillLayer = FillLayer.new(3)
var _fill: FillLayer = FillLayer.new(0)
var _relief: ReliefLayer = ReliefLayer.new()
var _rivers: Array[StrokeLayer] = []
var _water_borders: StrokeLayer = StrokeLayer.new(StrokeLayer.BETWEEN_WATER)
var _borders: Array[StrokeLayer] = []
var _coast: StrokeLayer = StrokeLayer.new(StrokeLayer.BETWEEN_SEA_AND_GROUND)
var _shores: StrokeLayer = StrokeLayer.new(StrokeLayer.BETWEEN_LAKE_AND_GROUND)
var _countries: StrokeLayer = StrokeLayer.new(StrokeLayer.BETWEEN_GROUND)
var _highlight: StrokeLayer = StrokeLayer.new(StrokeLayer.BETWEEN_ANY)
## What is missed the most comes first. The highlight follows the mouse.
var _by_urgency: Array[TileLayer] = []
var _palette: ImageTexture
var _ground_sides: Array[float] = []
var _sea_side: float


func _init(pack: MapcPack) -> void:
	_pack = pack
	for sizes: Vector2i in RIVER_SIZES:
		_rivers.push_back(StrokeLayer.new(0, sizes))
	for level: int in MapcPack.LEVEL_COUNT:
		_borders.push_back(StrokeLayer.new(StrokeLayer.BETWEEN_GROUND))
		_borders[level].groups = pack.get_ancestors(level)
		_ground_sides.push_back(_usual_side(level, MapcPack.LAND))
	_sea_side = _usual_side(MapcPack.LOCATION, MapcPack.SEA)
	_water_borders.groups = _borders[MapcPack.LOCATION].groups
	_coast.groups = _water_borders.groups
	_shores.groups = _water_borders.groups
	_countries.groups = pack._spread([])
	_highlight.groups = _countries.groups
	var details: Array = [_water_borders] + _borders + _rivers + [_shores]
	_by_urgency.assign([_highlight, _countries, _coast, _fill] + details + [_relief])
	var outlines: Array = [_coast, _countries, _highlight]
	for layer: TileLayer in [_backdrop, _fill, _relief] + details + outlines:
		layer.pack = pack
		add_child(layer)
	labels.pack = pack
	add_child(labels)


## Both arrays are by location, and are not changed afterwards.
func set_countries(countries: PackedInt32Array, names: PackedStringArray) -> void:
	var boxes: Array[Rect2] = _find_changes(_countries.groups, countries)
	_countries.groups = countries
	_fill.countries = countries
	_backdrop.countries = countries
	for layer: TileLayer in [_countries, _fill, _backdrop]:
		layer.outdate(boxes)
	labels.set_countries(countries, names)


func set_highlighted(highlighted: PackedInt32Array) -> void:
	_highlight.outdate(_find_changes(_highlight.groups, highlighted))
	_highlight.groups = highlighted


func set_colors(colors: PackedColorArray, level: int, kind_colors: PackedColorArray) -> void:
	var bytes: PackedByteArray = _pack._make_palette(
		colors, kind_colors, _countries.groups, _highlight.groups, level
	)
	var rows: int = ceili(bytes.size() / 4.0 / PALETTE_COLUMNS)
	bytes.resize(4 * PALETTE_COLUMNS * rows)
	var image: Image = Image.create_from_data(
		PALETTE_COLUMNS, rows, false, Image.FORMAT_RGBA8, bytes
	)
	if _palette:
		_palette.update(image)
		return
	_palette = ImageTexture.create_from_image(image)
	for layer: FillLayer in [_fill, _backdrop]:
		layer.set_uniform(&"palette", _palette)


## Returns whether all that is in view is up to date.
func update(view: View, style: MapcStyle, until_usec: int) -> bool:
	_apply_style(style, view.zoom)
	var is_done: bool = true
	for layer: TileLayer in _by_urgency:
		if layer.visible:
			is_done = layer.update(view, until_usec) and is_done
		else:
			layer.clear()
	_backdrop.visible = not _fill.covers_view
	if _backdrop.visible:
		_backdrop.update(view, 1 << 62)
	return labels.update(view, style) and is_done


func _apply_style(style: MapcStyle, zoom: float) -> void:
	for layer: FillLayer in [_fill, _backdrop]:
		layer.set_uniform(&"country_glow", style.country_glow)
		layer.set_uniform(&"coast_glow", style.coast_glow)
	_relief.visible = style.relief > 0.0 and _pack.has_heights()
	_relief.set_uniform(&"strength", style.relief)
	# Lines are thinner far out, where they would crowd, and bolder close up.
	var side: float = _ground_sides[MapcPack.LOCATION] * zoom
	var boldness: float = clampf(pow(side / 40.0, 0.3), 0.5, 1.6) if style.scale_widths else 1.0
	for level: int in MapcPack.LEVEL_COUNT:
		var is_styled: bool = level < mini(style.border_colors.size(), style.border_widths.size())
		var color: Color = style.border_colors[level] if is_styled else Color.TRANSPARENT
		var width: float = style.border_widths[level] if is_styled else 0.0
		_borders[level].set_style(color, width * boldness, _fade(_ground_sides[level] * zoom))
	_water_borders.set_style(style.water_border_color, boldness, _fade(_sea_side * zoom / 2.0))
	for i: int in _rivers.size():
		var opacity: float = _fade(side * pow(2.0, i)) if _pack.get_river_count() else 0.0
		var width: float = style.river_width * (i + 2) / 4.0
		_rivers[i].set_style(style.river_color, width * boldness, opacity)
	_coast.set_style(style.coast_color, style.coast_width * boldness)
	_shores.set_style(style.coast_color, style.coast_width * boldness * 0.7, _fade(side * 1.5))
	_countries.set_style(style.country_color, style.country_width * boldness)
	_highlight.set_style(style.highlight_color, style.highlight_width)


static func _fade(side: float) -> float:
	return smoothstep(FADE.x, FADE.y, side)


## The median side of a level's places of one kind, or of any if it has none, from a sample.
func _usual_side(level: int, kind: int) -> float:
	var count: int = _pack.get_count(level)
	var of_kind: Array[int] = []
	var all: Array[int] = []
	for index: int in range(0, count, 1 + (count >> 9)):
		all.push_back(_pack.get_pixels(index, level))
		if _pack.get_kind(index, level) == kind:
			of_kind.push_back(all[-1])
	var sample: Array[int] = of_kind if of_kind else all
	sample.sort()
	return sqrt(sample[sample.size() >> 1]) if sample else 0.0


func _find_changes(before: PackedInt32Array, after: PackedInt32Array) -> Array[Rect2]:
	var changed: PackedInt32Array = _pack._compare(before, after)
	if changed.size() > MOST_BOXES:
		return [Rect2(Vector2.ZERO, _pack.get_size())]
	var boxes: Array[Rect2] = []
	for location: int in changed:
		boxes.push_back(_pack.get_box(location))
	return boxes
