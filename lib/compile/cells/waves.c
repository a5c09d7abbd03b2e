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

// The throws of four knots. Hashing them costs more than all the rest, and they serve many rows.
struct WaveSquare {
    uint64_t name; // 0 while unused
    uint64_t north[2], south[2];
};

Waves waves_begin(Arena *arena, WaveStyle style, Canvas canvas, Box box) {
    // Past the usual strength, heights grow more slowly, and on water hardly at all.
    enum { USUAL = 50 };
    uint32_t beyond = MAX(style.strength, USUAL) - USUAL;
    Waves waves = {style, canvas, .y = INT32_MIN};
    waves.style.strength -= beyond * (style.is_water ? 80 : 20) / 100;
    for (int i = 0; i < WAVE_COUNT; i++) {
        int32_t step = 1 << (SHORTEST_LOG + i);
        WaveKnots *wave = &waves.items[i];
        wave->knots = canvas.wrap ? (uint32_t)MAX((canvas.width + step / 2) / step, 1) : 0;
        wave->rate =
            canvas.wrap ? ((int64_t)wave->knots << 32) / canvas.width : ((int64_t)1 << 32) / step;
        while ((int32_t)wave->mask <= (box.x1 - box.x0) / step) {
            wave->mask = 2 * wave->mask + 1;
        }
        wave->squares = NEW(arena, WaveSquare, wave->mask + 1);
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
    return (from * WHOLE + (to - from) * eased) / WHOLE & SIDES;
}

// In WHOLE parts of a step between knots. Waves are staggered, so that their knots do not line up.
// A negative position wraps round to a large one, and the wave goes on.
static uint32_t position(int64_t steps, int stagger) {
    return (uint32_t)((uint64_t)steps >> 24) + 101U * (uint32_t)stagger;
}

static void go_to_row(Waves *waves, int32_t y) {
    waves->y = y;
    for (int i = 0; i < WAVE_COUNT; i++) {
        uint32_t down = position(y * ((int64_t)1 << (32 - SHORTEST_LOG - i)), 2 * i);
        waves->items[i].north = down / WHOLE;
        waves->items[i].eased = ease(down % WHOLE);
    }
}

__attribute__((noinline)) static void throw_knots(const WaveKnots *wave, int index, uint32_t west,
                                                  WaveSquare *square) {
    const uint32_t period = UINT32_MAX / WHOLE + 1;
    uint32_t south = (wave->north + 1) % period;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t column = (west + i) % period;
        while (wave->knots && column >= wave->knots) {
            column -= wave->knots;
        }
        square->north[i] =
            hash_pixel((int32_t)column, (int32_t)wave->north, (uint64_t)index) & SIDES;
        square->south[i] = hash_pixel((int32_t)column, (int32_t)south, (uint64_t)index) & SIDES;
    }
}

// In the row at hand. `x` counts from the origin.
static uint64_t wave_at(const WaveKnots *wave, int index, int32_t x) {
    uint32_t across = position(x * wave->rate, index);
    uint32_t column = across / WHOLE;
    uint64_t name = (uint64_t)wave->north << 32 | (column + 1);
    WaveSquare *square = &wave->squares[column & wave->mask];
    if (square->name != name) {
        square->name = name;
        throw_knots(wave, index, column, square);
    }
    return between(between(square->north[0], square->south[0], wave->eased),
                   between(square->north[1], square->south[1], wave->eased), ease(across % WHOLE));
}

// The logarithm of the distance to base 2, in WHOLE parts, straight between powers of two.
static int32_t log_of_distance(int64_t distance2) {
    int32_t power = 63 - __builtin_clzll((uint64_t)distance2 | 1);
    return (WHOLE * (power - 1) + (int32_t)((MAX(distance2, 1) * WHOLE) >> power)) / 2;
}

Point waves_shift(Waves *waves, Point pixel, int64_t distance2) {
    Point at = {canvas_column(waves->canvas, pixel.x - waves->style.origin.x),
                pixel.y - waves->style.origin.y};
    if (at.y != waves->y) {
        go_to_row(waves, at.y);
    }
    int32_t log = log_of_distance(distance2);
    int32_t past = log % WHOLE;
    int shortest = log / WHOLE - 2 - SHORTEST_LOG;
    const int32_t *heights = HEIGHTS[waves->style.is_water];
    int first = MAX(heights[1] ? 0 : 1, -shortest);
    int end = MIN(HEIGHT_COUNT - 1, WAVE_COUNT - shortest);
    // Measured by the first wave, the sums of both sides fit the halves of one number.
    uint64_t sides = 0;
    int64_t middle = 0;
    for (int i = first; i < end; i++) {
        uint32_t height = (uint32_t)(heights[i] * past + heights[i + 1] * (WHOLE - past))
                          << (i - first);
        sides += wave_at(&waves->items[shortest + i], shortest + i, at.x) * height;
        middle += (int64_t)WHOLE * height;
    }
    int64_t scale = (int64_t)waves->style.strength << (shortest + first);
    int64_t east = (int64_t)(sides & UINT32_MAX) - middle;
    int64_t south = (int64_t)(sides >> 32) - middle;
    const int64_t unit = (int64_t)100 * WHOLE * WHOLE * WHOLE / (FINE_PIXEL << SHORTEST_LOG);
    return (Point){(int32_t)(east * scale / unit), (int32_t)(south * scale / unit)};
}
