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
static const int32_t HEIGHTS[2][HEIGHT_COUNT] = {{0, 60, 130, 140, 130, 0}, {0, 0, 0, 70, 112, 0}};

Waves waves_begin(WaveStyle style, Canvas canvas) {
    Waves waves = {.style = style};
    for (int wave = 0; wave < WAVE_COUNT; wave++) {
        int32_t step = 1 << (SHORTEST_LOG + wave);
        WaveRow *row = &waves.rows[wave];
        row->knots = canvas.wrap ? MAX((canvas.width + step / 2) / step, 1) : 0;
        row->rate =
            canvas.wrap ? ((int64_t)row->knots << 32) / canvas.width : ((int64_t)1 << 32) / step;
    }
    return waves;
}

// From 0 to WHOLE, with no slope at either end.
static int32_t ease(int32_t part) {
    return part * part * (3 * WHOLE - 2 * part) / (WHOLE * WHOLE);
}

static Point knot(int32_t x, int32_t y, int wave) {
    uint64_t dice = hash_pixel(x, y, (uint64_t)wave);
    return (Point){(int32_t)(dice & 511) - WHOLE, (int32_t)(dice >> 9 & 511) - WHOLE};
}

static Point between(Point from, Point to, int32_t eased) {
    return (Point){from.x + (to.x - from.x) * eased / WHOLE,
                   from.y + (to.y - from.y) * eased / WHOLE};
}

// In WHOLE parts of a step. Waves are staggered, so that their knots do not line up, and lifted, so
// that no position is negative.
static uint64_t position(int64_t steps32, int wave, int32_t lift) {
    return (uint64_t)(steps32 + ((int64_t)lift << 32)) / ((uint64_t)1 << 24) +
           101U * (unsigned)wave;
}

static Point wave_on_column(const Waves *waves, int wave, int32_t column) {
    int64_t down = (waves->y - waves->style.origin.y) * ((int64_t)1 << (32 - SHORTEST_LOG - wave));
    uint64_t at = position(down, 2 * wave, 1 << 24);
    int32_t knots = waves->rows[wave].knots;
    int32_t x = knots ? column % knots : column;
    int32_t y = (int32_t)(at / WHOLE);
    return between(knot(x, y, wave), knot(x, y + 1, wave), ease((int32_t)(at % WHOLE)));
}

// Each side is from -WHOLE to WHOLE.
static Point wave_at(Waves *waves, int wave, int32_t x) {
    WaveRow *row = &waves->rows[wave];
    uint64_t at = position((x - waves->style.origin.x) * row->rate, wave, 1 << 24);
    int32_t column = (int32_t)(at / WHOLE);
    if (!row->is_known || column != row->column) {
        bool is_next = row->is_known && column == row->column + 1;
        row->west = is_next ? row->east : wave_on_column(waves, wave, column);
        row->east = wave_on_column(waves, wave, column + 1);
        row->column = column;
        row->is_known = true;
    }
    return between(row->west, row->east, ease((int32_t)(at % WHOLE)));
}

// The logarithm of the distance to base 2, in WHOLE parts, straight between powers of two.
static int32_t log_of_distance(int64_t distance2) {
    int32_t power = 63 - __builtin_clzll((uint64_t)distance2 | 1);
    return (WHOLE * (power - 1) + (int32_t)((MAX(distance2, 1) * WHOLE) >> power)) / 2;
}

Point waves_shift(Waves *waves, Point pixel, int64_t distance2) {
    for (int wave = 0; pixel.y != waves->y && wave < WAVE_COUNT; wave++) {
        waves->rows[wave].is_known = false;
    }
    waves->y = pixel.y;
    int32_t log = log_of_distance(distance2);
    const int32_t *heights = HEIGHTS[waves->style.is_water];
    int64_t east = 0;
    int64_t south = 0;
    for (int i = 0; i + 1 < HEIGHT_COUNT; i++) {
        int wave = log / WHOLE + i - 2 - SHORTEST_LOG;
        int64_t height = heights[i] * (log % WHOLE) + heights[i + 1] * (WHOLE - log % WHOLE);
        if (height && wave >= 0 && wave < WAVE_COUNT) {
            Point at = wave_at(waves, wave, pixel.x);
            east += at.x * (height << wave);
            south += at.y * (height << wave);
        }
    }
    const int64_t unit = (int64_t)100 * WHOLE * WHOLE * WHOLE / (FINE_PIXEL << SHORTEST_LOG);
    return (Point){(int32_t)(east * waves->style.strength / unit),
                   (int32_t)(south * waves->style.strength / unit)};
}
