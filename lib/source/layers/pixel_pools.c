#include "source/layers/pixel_pools.h"

#include "base/limits.h"
#include "os/tuning.h"
#include "source/layers/fine_pixels.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const CoastWaters *coasts;
    PixelPools pools;
} StripPools;

// The runs of bits in `within` that hold any of `seeds`.
static inline uint32_t spread(uint32_t seeds, uint32_t within) {
    uint32_t reached = 0;
    while (seeds & within) {
        uint32_t run = within & ~(within + (within & -within));
        reached |= run & seeds ? run : 0;
        within &= ~run;
    }
    return reached;
}

// Moves the samples that are joined to the first of row `first` from `left` to `taken`.
static void take_joined(uint32_t left[FINE], uint32_t taken[FINE], int first) {
    taken[first] = spread(left[first] & -left[first], left[first]);
    left[first] &= ~taken[first];
    for (int row = first + 1; row < FINE;) {
        uint32_t beside = (row ? taken[row - 1] : 0) | (row + 1 < FINE ? taken[row + 1] : 0);
        uint32_t more = spread(beside, left[row]);
        taken[row] |= more;
        left[row] &= ~more;
        row += row && more & left[row - 1] ? -1 : 1;
    }
}

// How many runs of `row` touch none of `beside`: 0, 1, or 2 for more.
static inline uint32_t count_loose_runs(uint32_t row, uint32_t beside) {
    // A carry gets from the start of a run past its end only if nothing is taken out of it.
    uint32_t loose = row & ~beside;
    uint32_t sum = loose + (row & ~(row << 1));
    uint32_t ends = (sum & ~row) | (sum < loose);
    return (uint32_t)(ends != 0) + ((ends & (ends - 1)) != 0);
}

// Every piece has a run with nothing above it, and one with nothing below. False proves nothing.
static inline bool is_one_piece(const uint32_t rows[FINE + 1]) {
    uint32_t tops = count_loose_runs(rows[0], 0);
    uint32_t bottoms = 0;
    for (size_t i = 0; i < FINE; i++) {
        tops += count_loose_runs(rows[i + 1], rows[i]);
        bottoms += count_loose_runs(rows[i], rows[i + 1]);
    }
    return MIN(tops, bottoms) == 1;
}

static inline uint32_t count_bits(const uint32_t rows[FINE], const uint32_t within[FINE]) {
    int count = 0;
    for (size_t i = 0; i < FINE; i += 2) {
        uint64_t bits;
        uint64_t mask;
        memcpy(&bits, rows + i, sizeof bits);
        memcpy(&mask, within + i, sizeof mask);
        count += __builtin_popcountll(bits & mask);
    }
    return (uint32_t)count;
}

static inline void measure_pool(const FinePixel *pixel, const uint32_t taken[FINE],
                                PixelPool *pool) {
    uint32_t west = 0;
    uint32_t east = 0;
    uint32_t drawn = 0;
    for (size_t i = 0; i < FINE; i++) {
        west |= -(taken[i] & 1) & FINE_BITS[i];
        east |= -(taken[i] >> (FINE - 1)) & FINE_BITS[i];
        drawn |= taken[i] & pixel->drawn[i];
    }
    uint32_t samples = count_bits(taken, taken);
    pool->at = pixel->at;
    pool->sides[SIDE_NORTH] = taken[0];
    pool->sides[SIDE_WEST] = west;
    pool->sides[SIDE_EAST] = east;
    pool->sides[SIDE_SOUTH] = taken[FINE - 1];
    pool->drawn_value = pixel->drawn_value | (drawn ? 0 : NONE);
    pool->samples = (uint16_t)samples;
    pool->is_stated = 2 * count_bits(taken, pixel->stated) > samples;
}

// Ground that was cut to the map's bounds may end a little short of them, and that is no strait.
static inline bool reaches_edge(Canvas canvas, const PixelPool *pool) {
    return (pool->at.y == 0 && pool->sides[SIDE_NORTH]) ||
           (pool->at.y == canvas.height - 1 && pool->sides[SIDE_SOUTH]) ||
           (!canvas.wrap && ((pool->at.x == 0 && pool->sides[SIDE_WEST]) ||
                             (pool->at.x == canvas.width - 1 && pool->sides[SIDE_EAST])));
}

static inline void add_pool(StripPools *strip, const FinePixel *pixel, const uint32_t taken[FINE],
                            bool is_water) {
    PUSH(strip->arena, strip->pools, (PixelPool){0});
    PixelPool *pool = &strip->pools.items[strip->pools.count - 1];
    measure_pool(pixel, taken, pool);
    pool->is_painted = is_water & taken[FINE_MIDDLE] >> FINE_MIDDLE;
    if (reaches_edge(strip->coasts->water.canvas, pool) && !is_water) {
        strip->pools.count--;
    }
}

static inline void add_pieces(StripPools *strip, const FinePixel *pixel, bool is_water) {
    uint32_t first = strip->pools.count;
    uint32_t left[FINE + 1];
    memcpy(left, pixel->water, sizeof left);
    for (int row = 0; row < FINE; row++) {
        while (left[row]) {
            uint32_t taken[FINE] = {0};
            take_joined(left, taken, row);
            add_pool(strip, pixel, taken, is_water);
            if (is_one_piece(left)) {
                add_pool(strip, pixel, left, is_water);
                memset(left, 0, sizeof left);
            }
        }
    }
    for (uint32_t i = first; i + 1 < strip->pools.count; i++) {
        strip->pools.items[i].has_next = true;
    }
}

static inline void add_pixel(StripPools *strip, const FinePixel *pixel) {
    const CoastWaters *coasts = strip->coasts;
    bool is_water = water_holds(&coasts->water, pixel->at);
    // What the polygons do not explain takes the whole pixel.
    if (is_water & ~pixel->water[FINE_MIDDLE] >> FINE_MIDDLE ||
        (coasts->stack->has_paint_by_hand &&
         paint_is_by_hand(coasts->stack, runmap_at(coasts->paint, pixel->at)))) {
        return;
    }
    if (is_one_piece(pixel->water)) {
        add_pool(strip, pixel, pixel->water, is_water);
    } else {
        add_pieces(strip, pixel, is_water);
    }
}

static bool add_pools(void *context, const FinePixel *pixels, uint32_t count) {
    StripPools *strip = context;
    for (uint32_t i = 0; i < count; i++) {
        add_pixel(strip, &pixels[i]);
    }
    return strip->pools.count <= MAX_COAST_WATERS;
}

#ifdef TUNING_HAS_AVX2
FOR_AVX2 __attribute__((flatten)) static bool
add_pools_with_avx2(void *context, const FinePixel *pixels, uint32_t count) {
    return add_pools(context, pixels, count);
}
#endif

PixelPools pixel_pools_find(Arena *arena, const CoastWaters *coasts, const FineStrips *strips,
                            uint32_t strip) {
    FinePixelVisit *visit = add_pools;
#ifdef TUNING_HAS_AVX2
    visit = tuning_uses_avx2() ? add_pools_with_avx2 : visit;
#endif
    StripPools found = {arena, .coasts = coasts};
    fine_pixels_visit(arena, strips, strip, visit, &found);
    return found.pools;
}
