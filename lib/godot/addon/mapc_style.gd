@tool
class_name MapcStyle
extends Resource
## How a [MapcMap] looks. Widths are in the canvas's units, and a width of 0 hides its lines.

enum LabelLevel { NONE = -2, AUTOMATIC, LOCATION, PROVINCE, AREA, REGION, SUBCONTINENT, CONTINENT }

@export_group("Ground")
@export var land_color: Color = Color("dcd2b0")
@export var impassable_color: Color = Color("b3a993")
@export var sea_color: Color = Color("41698a")
@export var lake_color: Color = Color("5f8dab")
## How much lighter the sea is at the coast.
@export_range(0.0, 1.0, 0.01) var coast_glow: float = 0.3
## How strongly slopes are lit and shaded, if the pack has heights.
@export_range(0.0, 1.0, 0.01) var relief: float = 0.5

@export_group("Lines")
## By level, from the locations up.
@export var border_widths: PackedFloat32Array = [0.8, 1.0, 1.2, 1.4, 1.6, 1.6]
## By level. A border is also one of each lower level, so their colors add up.
@export var border_colors: PackedColorArray = [
	Color("2b211847"),
	Color("2b211821"),
	Color("2b21182e"),
	Color("2b211840"),
	Color("2b211840"),
	Color("2b211840"),
]
@export var water_border_color: Color = Color("ffffff24")
@export var coast_color: Color = Color("22364a")
@export_range(0.0, 15.0, 0.1) var coast_width: float = 1.1
@export var river_color: Color = Color("4f82a6")
## That of the largest rivers.
@export_range(0.0, 15.0, 0.1) var river_width: float = 2.0
@export var highlight_color: Color = Color("fff6d5")
@export_range(0.0, 15.0, 0.1) var highlight_width: float = 2.5
## Whether lines are thinner far out and bolder close up.
@export var scale_widths: bool = true

@export_group("Countries")
@export var country_color: Color = Color("2b2118")
@export_range(0.0, 15.0, 0.1) var country_width: float = 2.0
## How much deeper a country's color is along its border.
@export_range(0.0, 1.0, 0.01) var country_glow: float = 0.75

@export_group("Labels")
## Whose names are shown, beside those of the countries.
@export var label_level: LabelLevel = LabelLevel.AUTOMATIC
## Godot's own, if there is none.
@export var font: Font
@export_range(4, 64) var font_size: int = 13
@export var label_color: Color = Color("231b14e6")
@export var label_outline_color: Color = Color("fff8e666")
@export var water_label_color: Color = Color("d5e6f2b3")
