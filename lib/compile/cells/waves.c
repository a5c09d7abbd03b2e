#include "compile/cells/waves.h"

#include "base/hash.h"

#include <string.h>

enum {
    SHORTEST_LOG = 3, // knots are 8 pixels apart or more: closer ones would make knobs
    WHOLE = 256,      // of a step between knots, of an octave, and of a knot's throw
    BLEND_LANES = 8,  // sides of throws that are blended at once
};

// The height of a wave at full strength, in 256ths of the step between its knots, where that step
// is an eighth of the distance from the site, a quarter, and so on to four times. Waves much higher
// than these would fold borders into hooks.
static const int32_t HEIGHTS[2][WAVES_FELT + 1] = {{0, 70, 150, 146, 84, 0},
                                                   {0, 0, 96, 190, 100, 0}};

// Rows and columns of knots are counted round, so a negative position becomes a large one and the
// wave goes on.
#define KNOT_PERIOD (UINT32_MAX / WHOLE + 1)

// A throw has its two sides in the halves of one number, each from 0 to 2 * WHOLE, so that one sum
// blends both.
#define SIDES UINT64_C(0x000001ff000001ff)

// From 0 to WHOLE, with no slope at either end.
static uint32_t ease(uint32_t part) {
    return part * part * (3 * WHOLE - 2 * part) / (WHOLE * WHOLE);
}

// In WHOLE parts of a step between knots. Waves are staggered, so that their knots do not line up.
static uint32_t position(int64_t steps, int stagger) {
    return (uint32_t)((uint64_t)steps >> 24) + 101U * (uint32_t)stagger;
}

// `round` is the number of knots round the world, or 0.
static void add_knot(Arena *arena, Waves *waves, uint32_t column, uint32_t round) {
    PUSH(arena, waves->columns, column % (round ? round : KNOT_PERIOD));
}

static void place_knots(Arena *arena, Waves *waves, int index, Canvas canvas, Box box) {
    int32_t step = 1 << (SHORTEST_LOG + index);
    uint32_t round = canvas.wrap ? (uint32_t)MAX((canvas.width + step / 2) / step, 1) : 0;
    int64_t rate = canvas.wrap ? ((int64_t)round << 32) / canvas.width : ((int64_t)1 << 32) / step;
    uint32_t first = waves->columns.count;
    uint32_t last = NONE;
    int32_t from_origin = canvas_column(canvas, box.x0 - waves->style.origin.x);
    for (int32_t x = 0; x < box.x1 - box.x0; x++, from_origin++) {
        from_origin = canvas.wrap && from_origin == canvas.width ? 0 : from_origin;
        uint32_t across = position(from_origin * rate, index);
        uint32_t column = across / WHOLE;
        if (column != last) {
            if (!x || column != last + 1) {
                add_knot(arena, waves, column, round);
            }
            add_knot(arena, waves, column + 1, round);
            last = column;
        }
        waves->places[x][index] =
            (KnotPlace){(uint16_t)(waves->columns.count - 2), (uint16_t)ease(across % WHOLE)};
    }
    waves->items[index] = (WaveKnots){first, waves->columns.count, NONE};
}

Waves waves_begin(Arena *arena, WaveStyle style, Canvas canvas, Box box) {
    // Past the usual strength, heights grow more slowly, and on water hardly at all.
    enum { USUAL = 50 };
    uint32_t beyond = MAX(style.strength, USUAL) - USUAL;
    Waves waves = {style, box.x0, .y = INT32_MIN};
    waves.style.strength -= beyond * (style.is_water ? 80 : 20) / 100;
    const int32_t *heights = HEIGHTS[style.is_water];
    for (int i = 0; i < WAVES_FELT; i++) {
        waves.heights[i] = heights[i + 1] * WHOLE * (1 << i);
        waves.slopes[i] = (heights[i] - heights[i + 1]) * (1 << i);
    }
    waves.places = arena_alloc_raw(arena, (size_t)(box.x1 - box.x0), sizeof *waves.places);
    for (int i = 0; i < WAVE_COUNT; i++) {
        place_knots(arena, &waves, i, canvas, box);
    }
    size_t sides = 2 * (size_t)waves.columns.count;
    waves.north = NEW(arena, int16_t, sides + BLEND_LANES);
    waves.south = NEW(arena, int16_t, sides + BLEND_LANES);
    waves.throws = NEW_RAW(arena, uint32_t, sides + BLEND_LANES);
    return waves;
}

static void throw_knots(const Waves *waves, int index, uint32_t row, int16_t *sides) {
    for (size_t i = waves->items[index].first; i < waves->items[index].end; i++) {
        uint64_t dice =
            hash_pixel((int32_t)waves->columns.items[i], (int32_t)row, (uint64_t)index) & SIDES;
        sides[2 * i] = (int16_t)(dice & UINT32_MAX);
        sides[2 * i + 1] = (int16_t)(dice >> 32);
    }
}

// Rounds down. `part` is in 1024ths: scaled so, the result is the upper half of a product of 16
// bits, which takes one instruction for many. It may spill over up to BLEND_LANES more.
__attribute__((noinline)) static void blend_sides(const int16_t *restrict north,
                                                  const int16_t *restrict south, int16_t part,
                                                  size_t count, uint32_t *restrict throws) {
    count = (count + BLEND_LANES - 1) / BLEND_LANES * BLEND_LANES;
    for (size_t i = 0; i < count; i++) {
        int16_t rise = (int16_t)((south[i] - north[i]) * 64);
        throws[i] = (uint16_t)(north[i] + (int16_t)(rise * part >> 16));
    }
}

__attribute__((noinline)) static void go_to_row(Waves *waves, int32_t y) {
    waves->y = y;
    for (int i = 0; i < WAVE_COUNT; i++) {
        WaveKnots *wave = &waves->items[i];
        int64_t rate = (int64_t)1 << (32 - SHORTEST_LOG - i);
        uint32_t down = position((y - waves->style.origin.y) * rate, 2 * i);
        size_t first = 2 * (size_t)wave->first;
        size_t end = 2 * (size_t)wave->end;
        if (down / WHOLE != wave->north) {
            if (wave->north != NONE && down / WHOLE == wave->north + 1) {
                memcpy(waves->north + first, waves->south + first, (end - first) * sizeof(int16_t));
            } else {
                throw_knots(waves, i, down / WHOLE, waves->north);
            }
            wave->north = down / WHOLE;
            throw_knots(waves, i, (wave->north + 1) % KNOT_PERIOD, waves->south);
        }
        // The next wave overwrites what this one spills.
        blend_sides(waves->north + first, waves->south + first, (int16_t)(4 * ease(down % WHOLE)),
                    end - first, waves->throws + first);
    }
}

static inline uint64_t throw_of(const Waves *waves, size_t knot) {
    const uint32_t *sides = waves->throws + 2 * knot;
    return (uint64_t)sides[1] << 32 | sides[0];
}

static inline uint64_t wave_at(const Waves *waves, KnotPlace place) {
    uint64_t west = throw_of(waves, place.west);
    uint64_t east = throw_of(waves, (size_t)place.west + 1);
    return (west * WHOLE + (east - west) * place.eased) / WHOLE & SIDES;
}

// The logarithm of the distance to base 2, in WHOLE parts, straight between powers of two.
static uint32_t log_of_distance(int64_t distance2) {
    uint64_t square = (uint64_t)MAX(distance2, 1);
    uint32_t power = 63 - (uint32_t)__builtin_clzll(square);
    return (WHOLE * power + (uint32_t)(square * WHOLE >> power) - WHOLE) / 2;
}

Point waves_shift(Waves *waves, Point pixel, int64_t distance2) {
    enum { BELOW_SHORTEST = 2 + SHORTEST_LOG }; // the waves that a site itself would feel
    if (pixel.y != waves->y) {
        go_to_row(waves, pixel.y);
    }
    uint32_t log = log_of_distance(distance2);
    int32_t past = (int32_t)(log % WHOLE);
    ptrdiff_t shortest = (ptrdiff_t)(log / WHOLE) - BELOW_SHORTEST;
    ptrdiff_t end = MIN(WAVES_FELT, WAVE_COUNT - shortest);
    const KnotPlace *places = waves->places[pixel.x - waves->west];
    // Measured by the shortest wave, the sums of both sides fit the halves of one number.
    uint64_t sides = 0;
    int64_t heights = 0;
    for (ptrdiff_t i = MAX(waves->style.is_water, -shortest); i < end; i++) {
        uint32_t height = (uint32_t)(waves->heights[i] + waves->slopes[i] * past);
        sides += wave_at(waves, places[shortest + i]) * height;
        heights += height;
    }
    int64_t scale = (int64_t)waves->style.strength << log / WHOLE;
    int64_t east = (int64_t)(sides & UINT32_MAX) - WHOLE * heights;
    int64_t south = (int64_t)(sides >> 32) - WHOLE * heights;
    const int64_t unit =
        ((int64_t)100 * WHOLE * WHOLE * WHOLE << BELOW_SHORTEST) / (FINE_PIXEL << SHORTEST_LOG);
    return (Point){(int32_t)(east * scale / unit), (int32_t)(south * scale / unit)};
}
