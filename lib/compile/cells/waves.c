#include "compile/cells/waves.h"

#include "base/hash.h"

enum {
    SHORTEST_LOG = 3, // knots are 8 pixels apart or more: closer ones would make knobs
    WHOLE = 256,      // of a step between knots, of an octave, and of a knot's throw
};

// The height of a wave at full strength, in 256ths of the step between its knots, where that step
// is an eighth of the distance from the site, a quarter, and so on to four times. Waves much higher
// than these would fold borders into hooks.
enum { HEIGHT_COUNT = 6 };
static const int32_t HEIGHTS[2][HEIGHT_COUNT] = {{0, 70, 150, 146, 84, 0}, {0, 0, 96, 190, 100, 0}};

Waves waves_begin(WaveStyle style, Canvas canvas) {
    // Past the usual strength, heights grow more slowly, and on water hardly at all.
    enum { USUAL = 50 };
    uint32_t beyond = MAX(style.strength, USUAL) - USUAL;
    Waves waves = {style, .canvas = canvas};
    waves.style.strength -= beyond * (style.is_water ? 80 : 20) / 100;
    for (int wave = 0; wave < WAVE_COUNT; wave++) {
        int32_t step = 1 << (SHORTEST_LOG + wave);
        WaveRow *row = &waves.rows[wave];
        row->y = INT32_MIN;
        row->knots = canvas.wrap ? (uint32_t)MAX((canvas.width + step / 2) / step, 1) : 0;
        row->rate =
            canvas.wrap ? ((int64_t)row->knots << 32) / canvas.width : ((int64_t)1 << 32) / step;
    }
    return waves;
}

// From 0 to WHOLE, with no slope at either end.
static uint32_t ease(uint32_t part) {
    return part * part * (3 * WHOLE - 2 * part) / (WHOLE * WHOLE);
}

// A throw has its two sides in the halves of one number, each from 0 to 2 * WHOLE, so that one sum
// blends both.
#define SIDES UINT64_C(0x000001ff000001ff)

static uint64_t between(uint64_t from, uint64_t to, uint32_t eased) {
    return (from * (WHOLE - eased) + to * eased) / WHOLE & SIDES;
}

// In WHOLE parts of a step between knots. Waves are staggered, so that their knots do not line up.
// A negative position wraps round to a large one, and the wave goes on.
static uint32_t position(int64_t steps, int stagger) {
    return (uint32_t)((uint64_t)steps >> 24) + 101U * (uint32_t)stagger;
}

static uint64_t wave_on_column(const WaveRow *row, int wave, uint32_t column) {
    column %= UINT32_MAX / WHOLE + 1;
    while (row->knots && column >= row->knots) {
        column -= row->knots;
    }
    uint32_t north = row->down / WHOLE;
    uint32_t south = (row->down + WHOLE) / WHOLE;
    return between(hash_pixel((int32_t)column, (int32_t)north, (uint64_t)wave) & SIDES,
                   hash_pixel((int32_t)column, (int32_t)south, (uint64_t)wave) & SIDES,
                   ease(row->down % WHOLE));
}

// `at` counts from the origin.
static uint64_t wave_at(WaveRow *row, int wave, Point at) {
    uint32_t across = position(at.x * row->rate, wave);
    uint32_t column = across / WHOLE;
    if (at.y != row->y || column != row->column) {
        bool is_next = at.y == row->y && column == row->column + 1;
        row->y = at.y;
        row->down = position(at.y * ((int64_t)1 << (32 - SHORTEST_LOG - wave)), 2 * wave);
        row->column = column;
        row->west = is_next ? row->east : wave_on_column(row, wave, column);
        row->east = wave_on_column(row, wave, column + 1);
    }
    return between(row->west, row->east, ease(across % WHOLE));
}

// The logarithm of the distance to base 2, in WHOLE parts, straight between powers of two.
static int32_t log_of_distance(int64_t distance2) {
    int32_t power = 63 - __builtin_clzll((uint64_t)distance2 | 1);
    return (WHOLE * (power - 1) + (int32_t)((MAX(distance2, 1) * WHOLE) >> power)) / 2;
}

Point waves_shift(Waves *waves, Point pixel, int64_t distance2) {
    Point at = {canvas_column(waves->canvas, pixel.x - waves->style.origin.x),
                pixel.y - waves->style.origin.y};
    int32_t log = log_of_distance(distance2);
    int32_t past = log % WHOLE;
    int shortest = log / WHOLE - 2 - SHORTEST_LOG;
    const int32_t *heights = HEIGHTS[waves->style.is_water];
    int64_t east = 0;
    int64_t south = 0;
    int end = MIN(HEIGHT_COUNT - 1, WAVE_COUNT - shortest);
    for (int i = MAX(heights[1] ? 0 : 1, -shortest); i < end; i++) {
        int wave = shortest + i;
        int64_t height = (int64_t)(heights[i] * past + heights[i + 1] * (WHOLE - past)) << wave;
        uint64_t sides = wave_at(&waves->rows[wave], wave, at);
        east += ((int64_t)(sides & UINT32_MAX) - WHOLE) * height;
        south += ((int64_t)(sides >> 32) - WHOLE) * height;
    }
    const int64_t unit = (int64_t)100 * WHOLE * WHOLE * WHOLE / (FINE_PIXEL << SHORTEST_LOG);
    return (Point){(int32_t)(east * waves->style.strength / unit),
                   (int32_t)(south * waves->style.strength / unit)};
}
