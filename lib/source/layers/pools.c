#include "source/layers/pools.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "os/parallel.h"
#include "source/layers/fine_pixels.h"

#include <stdatomic.h>
#include <string.h>

enum { NORTH, WEST, EAST, SOUTH }; // as canvas_beside() numbers them

typedef struct {
    const FineStrips *strips;
    const LayerStack *stack;
    const RunMap *paint;
    Pools *of_strip;
    uint32_t *first; // of each strip's pools, in `all`
    Pools all;
    atomic_uint found; // so far. Whether it ends above the limit does not depend on the threads
} PoolSearch;

typedef struct {
    Arena *arena;
    const LayerStack *stack;
    PaintReader reader;
    Pools pools;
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

// Whether each row has one run at most, and each run but the first touches the one above.
static bool is_one_piece(const uint32_t rows[FINE]) {
    uint32_t more_runs = 0;
    for (size_t i = 0; i < FINE; i++) {
        more_runs |= rows[i] & (rows[i] + (rows[i] & -rows[i]));
    }
    uint32_t tops = rows[0] != 0;
    for (size_t i = 1; i < FINE; i++) {
        tops += (uint32_t)(rows[i] != 0) & (uint32_t)((rows[i] & rows[i - 1]) == 0);
    }
    return !more_runs && tops == 1;
}

// Two rows at a time, with a count in each byte until the end.
static uint32_t count_bits(const uint32_t rows[FINE], const uint32_t within[FINE]) {
    uint64_t counts = 0;
    for (size_t i = 0; i < FINE; i += 2) {
        uint64_t bits;
        uint64_t mask;
        memcpy(&bits, rows + i, sizeof bits);
        memcpy(&mask, within + i, sizeof mask);
        bits &= mask;
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        counts += (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    counts = (counts & 0x00ff00ff00ff00ff) + (counts >> 8 & 0x00ff00ff00ff00ff);
    return (uint32_t)(counts * 0x0001000100010001 >> 48);
}

static Pool measure_pool(const FinePixel *pixel, const uint32_t taken[FINE], bool is_water) {
    Pool pool = {pixel->at, .sides = {[NORTH] = taken[0], [SOUTH] = taken[FINE - 1]},
                 .samples = (uint16_t)count_bits(taken, taken),
                 .is_painted = is_water && taken[FINE_MIDDLE] >> FINE_MIDDLE & 1};
    uint32_t west = 0;
    uint32_t east = 0;
    uint32_t drawn = 0;
    uint32_t stated = 0;
    uint32_t unstated = 0;
    for (size_t i = 0; i < FINE; i++) {
        west |= -(taken[i] & 1) & FINE_BITS[i];
        east |= -(taken[i] >> (FINE - 1)) & FINE_BITS[i];
        drawn |= taken[i] & pixel->drawn[i];
        stated |= taken[i] & pixel->stated[i];
        unstated |= taken[i] & ~pixel->stated[i];
    }
    pool.sides[WEST] = west;
    pool.sides[EAST] = east;
    pool.drawn_value = drawn ? pixel->drawn_value : NONE;
    pool.is_stated = stated && (!unstated || 2 * count_bits(taken, pixel->stated) > pool.samples);
    return pool;
}

// Ground that was cut to the map's bounds may end a little short of them, and that is no strait.
static bool reaches_edge(Canvas canvas, const Pool *pool) {
    bool reaches = false;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        reaches |=
            pool->sides[side] && !canvas_holds(canvas, canvas_beside(canvas, pool->at, side));
    }
    return reaches;
}

static void add_pool(StripPools *strip, const FinePixel *pixel, const uint32_t taken[FINE],
                     bool is_water) {
    Pool pool = measure_pool(pixel, taken, is_water);
    if (is_water || !reaches_edge(strip->reader.paint->canvas, &pool)) {
        PUSH(strip->arena, strip->pools, pool);
    }
}

static bool add_pools(void *context, const FinePixel *pixel) {
    StripPools *strip = context;
    uint32_t value = paint_read(&strip->reader, pixel->at);
    bool is_water = paint_is_water(value);
    // What the polygons do not explain takes the whole pixel.
    if (paint_is_by_hand(strip->stack, value) ||
        (is_water && !(pixel->water[FINE_MIDDLE] >> FINE_MIDDLE & 1))) {
        return true;
    }
    if (is_one_piece(pixel->water)) {
        add_pool(strip, pixel, pixel->water, is_water);
        return true;
    }
    uint32_t left[FINE];
    memcpy(left, pixel->water, sizeof left);
    for (int row = 0; row < FINE; row++) {
        while (left[row]) {
            uint32_t taken[FINE] = {0};
            take_joined(left, taken, row);
            add_pool(strip, pixel, taken, is_water);
        }
    }
    return strip->pools.count <= MAX_COAST_WATERS;
}

typedef struct {
    const PoolSearch *search;
    Task task;
} StripCall;

static const void *make_strip_pools(Arena *arena, void *context) {
    const StripCall *call = context;
    const PoolSearch *search = call->search;
    StripPools strip = {call->task.scratch, search->stack, .reader.paint = search->paint};
    fine_pixels_visit(strip.arena, search->strips, call->task.index, add_pools, &strip);
    // Too many are only counted.
    strip.pools.items =
        arena_copy(arena, strip.pools.items,
                   strip.pools.count > MAX_COAST_WATERS ? 0 : strip.pools.count, sizeof(Pool));
    return arena_copy(arena, &strip.pools, 1, sizeof strip.pools);
}

// With all that add_pools() asks of the paint.
static uint64_t hash_strip(const PoolSearch *search, Task task) {
    const RunMap *paint = search->paint;
    int32_t top = (int32_t)task.index * STRIP_ROWS;
    uint32_t first = runmap_row(paint, top);
    uint32_t count = runmap_row(paint, MIN(top + STRIP_ROWS, paint->bottom)) - first;
    uint32_t *facts = NEW_RAW(task.scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Run run = paint->runs.items[first + i];
        facts[i] = (uint32_t)run.x1 << 2 | (uint32_t)paint_is_water(run.value) << 1 |
                   paint_is_by_hand(search->stack, run.value);
    }
    return hash_bytes(facts, count * sizeof *facts, fine_strip_hash(search->strips, task.index));
}

static void find_in_strip(void *context, Task task) {
    PoolSearch *search = context;
    if (atomic_load(&search->found) > MAX_COAST_WATERS) {
        return;
    }
    Memo *memo = search->stack->memo;
    const Pools *pools = memo_get(memo, memo ? hash_strip(search, task) : 0, task.keep,
                                  make_strip_pools, &(StripCall){search, task});
    search->of_strip[task.index] = *pools;
    atomic_fetch_add(&search->found, pools->count);
}

static void gather_strip(void *context, Task task) {
    const PoolSearch *search = context;
    Pools pools = search->of_strip[task.index];
    memcpy(search->all.items + search->first[task.index], pools.items, pools.count * sizeof(Pool));
}

// The first pool of a pixel, or NONE. The search starts where the last one ended, at `*near`.
static uint32_t find_from(Pools pools, Point at, uint32_t *near) {
    while (*near && point_compare(pools.items[*near - 1].at, at) >= 0) {
        --*near;
    }
    while (*near < pools.count && point_compare(pools.items[*near].at, at) < 0) {
        ++*near;
    }
    return *near < pools.count && point_equal(pools.items[*near].at, at) ? *near : NONE;
}

static void link_strip(void *context, Task task) {
    const PoolSearch *search = context;
    Canvas canvas = search->paint->canvas;
    uint32_t first = search->first[task.index];
    PaintReader reader = {.paint = search->paint};
    uint32_t near[PIXEL_SIDES] = {first, first, first, first};
    for (uint32_t i = first; i < search->first[task.index + 1]; i++) {
        Pool *pool = &search->all.items[i];
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            Point beside = canvas_beside(canvas, pool->at, side);
            bool reaches = pool->sides[side] && canvas_holds(canvas, beside);
            pool->next[side] = reaches ? find_from(search->all, beside, &near[side]) : NONE;
            if (reaches && pool->next[side] == NONE &&
                paint_is_water(paint_read(&reader, beside))) {
                pool->open_sides |= (uint8_t)(1U << side);
            }
        }
    }
}

bool pools_find(Arena *arena, const LayerStack *stack, const RunMap *paint, Pools *pools) {
    Arena *scratch = arena_child(arena);
    uint32_t count = fine_strip_count(paint->canvas);
    PoolSearch search = {fine_strips_create(scratch, stack, paint->canvas), stack, paint,
                         NEW(scratch, Pools, count), .first = NEW(scratch, uint32_t, count + 1)};
    parallel_for(scratch, stack->threads, count, find_in_strip, &search);
    if (atomic_load(&search.found) > MAX_COAST_WATERS) {
        arena_destroy(scratch);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        search.first[i + 1] = search.first[i] + search.of_strip[i].count;
    }
    uint32_t total = search.first[count];
    search.all = (Pools){NEW_RAW(arena, Pool, total), total, total};
    parallel_for(scratch, stack->threads, count, gather_strip, &search);
    parallel_for(scratch, stack->threads, count, link_strip, &search);
    arena_destroy(scratch);
    *pools = search.all;
    return true;
}
