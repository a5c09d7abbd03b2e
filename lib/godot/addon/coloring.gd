@tool
extends RefCounted
## Turns a game's values into colors.

const GRADIENT_COLORS: PackedColorArray = [
	Color("f6efc7"), Color("e9b45f"), Color("c8553d"), Color("5b2245")
]


## NAN has no color. A range without width stands for that of the numbers themselves.
static func of_numbers(numbers: Array, gradient: Gradient, limits: Vector2) -> PackedColorArray:
	if not gradient:
		gradient = Gradient.new()
		gradient.offsets = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]
		gradient.colors = GRADIENT_COLORS
	var low: float = limits.x
	var high: float = limits.y
	if low == high:
		low = INF
		high = -INF
		for number: float in numbers:
			if is_finite(number):
				low = minf(low, number)
				high = maxf(high, number)
	var colors: PackedColorArray = []
	for number: float in numbers:
		var part: float = inverse_lerp(low, high, number) if low != high else 0.5
		colors.push_back(Color.TRANSPARENT if is_nan(number + part) else gradient.sample(part))
	return colors


## A value that `chosen` lacks gets a color of its own, the same in every run.
static func of_categories(values: Array, chosen: Dictionary) -> PackedColorArray:
	var known: Dictionary = {}  # no duplicate, which would keep the types of a typed one
	for value: Variant in chosen:
		known[_as_key(value)] = chosen[value]
	var colors: PackedColorArray = []
	for given: Variant in values:
		var value: Variant = _as_key(given)
		if not known.has(value):
			known[value] = _invent(value)
		var color: Color = known[value]
		colors.push_back(color)
	return colors


## A dictionary tells 1.0 from 1, and columns and JSON give floats.
static func _as_key(value: Variant) -> Variant:
	if value is float:
		var number: float = value
		if absf(number) < 1e18 and number == floorf(number):
			return int(number)
	return value


static func _invent(value: Variant) -> Color:
	var is_number: bool = value is int or value is float
	if value == null or str(value).is_empty() or (is_number and not value >= 0):
		return Color.TRANSPARENT
	# Steps of the golden ratio keep the hues of numbers apart that are near each other.
	var number: int = value if value is int else str(value).md5_buffer().decode_u16(0)
	var hue: float = fmod(number * 0.618034, 1.0)
	var saturation: float = 0.24 + 0.22 * fmod(number * 0.754878, 1.0)
	return Color.from_ok_hsl(hue, saturation, 0.66 + 0.16 * fmod(number * 0.56984, 1.0))
