// Has the pools of each strip found, and joins them across the sides of their pixels.
#include "source/layers/pools.h"

#include "base/hash.h"
#include "base/limits.h"
#include "os/parallel.h"
#include "source/layers/pixel_pools.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    CoastWaters *coasts;
    FineStrips strips;
    PixelPools *of_strip; // with an empty strip before the first and after the last
    uint32_t *first;      // of each strip's pools, among all
    atomic_uint found;    // so far. Whether it ends above the limit does not depend on the threads
} PoolSearch;

typedef struct {
    const PoolSearch *search;
    Task task;
} StripCall;

static const void *make_strip_pools(Arena *arena, void *context) {
    const StripCall *call = context;
    PixelPools pools = pixel_pools_find(call->task.scratch, call->search->coasts,
                                        &call->search->strips, call->task.index);
    // Too many are only counted.
    pools.items = arena_copy(arena, pools.items, pools.count > MAX_COAST_WATERS ? 0 : pools.count,
                             sizeof(PixelPool));
    return arena_copy(arena, &pools, 1, sizeof pools);
}

// With all that pixel_pools_find() asks of the paint.
static uint64_t hash_strip(const PoolSearch *search, Task task) {
    const RunMap *paint = search->coasts->paint;
    int32_t top = (int32_t)task.index * STRIP_ROWS;
    uint32_t first = runmap_row(paint, top);
    uint32_t count = runmap_row(paint, MIN(top + STRIP_ROWS, paint->bottom)) - first;
    uint32_t *facts = NEW_RAW(task.scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Run run = paint->runs.items[first + i];
        facts[i] = (uint32_t)run.x1 << 2 | (uint32_t)paint_is_water(run.value) << 1 |
                   paint_is_by_hand(search->coasts->stack, run.value);
    }
    return hash_bytes(facts, count * sizeof *facts, fine_strip_hash(&search->strips, task.index));
}

static void find_in_strip(void *context, Task task) {
    PoolSearch *search = context;
    if (atomic_load(&search->found) > MAX_COAST_WATERS) {
        return;
    }
    Memo *memo = search->coasts->stack->memo;
    const PixelPools *pools = memo_get(memo, memo ? hash_strip(search, task) : 0, task.keep,
                                       make_strip_pools, &(StripCall){search, task});
    search->of_strip[task.index] = *pools;
    atomic_fetch_add(&search->found, pools->count);
}

enum { KEPT_ROWS = 4 };

// The pools of a strip, and of the rows above and below it.
typedef struct {
    Arena *arena;
    const WaterBits *water;
    PixelPool *near; // the first stands for none, and reaches no side
    uint32_t count;
    uint32_t offset;    // from an index of these to one among all pools
    uint32_t *first_at; // for each pixel of the latest rows: its first pool, or one of another row
    Indexes joined;
} StripJoiner;

static uint32_t *first_at(const StripJoiner *joiner, Point at) {
    return &joiner->first_at[(uint32_t)at.x * KEPT_ROWS + (uint32_t)at.y % KEPT_ROWS];
}

static void join_pool(StripJoiner *joiner, const PixelPool *own, Pool *pool) {
    enum { MOST_JOINED = PIXEL_SIDES * FINE / 2 };
    while (joiner->joined.capacity - joiner->joined.count <= MOST_JOINED) {
        joiner->joined.items = arena_grow(joiner->arena, joiner->joined.items,
                                          &joiner->joined.capacity, sizeof(uint32_t));
    }
    uint32_t *joined = joiner->joined.items + joiner->joined.count;
    uint32_t count = 0;
    uint32_t open_sides = 0;
    Canvas canvas = joiner->water->canvas;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        Point beside = canvas_beside(canvas, own->at, side);
        if (!canvas_holds(canvas, beside)) {
            continue;
        }
        uint32_t other = *first_at(joiner, beside);
        other *= joiner->near[other].at.y == beside.y;
        open_sides |=
            ((uint32_t)(own->sides[side] != 0) & (other == 0) & water_holds(joiner->water, beside))
            << side;
        do {
            joined[count] = other + joiner->offset;
            count += (own->sides[side] & joiner->near[other].sides[PIXEL_SIDES - 1 - side]) != 0;
        } while (joiner->near[other++].has_next);
    }
    joiner->joined.count += count;
    pool->at = own->at;
    pool->drawn_value = own->drawn_value;
    pool->samples = own->samples;
    pool->joined_count = (uint8_t)count;
    pool->open_sides = open_sides & 0xf;
    pool->is_stated = own->is_stated;
    pool->is_painted = own->is_painted;
}

static void add_near(StripJoiner *joiner, PixelPools pools, uint32_t first, uint32_t count) {
    if (count) {
        memcpy(joiner->near + joiner->count, pools.items + first, count * sizeof(PixelPool));
    }
    joiner->count += count;
}

static void join_strip(void *context, Task task) {
    const PoolSearch *search = context;
    const PixelPools *strip = &search->of_strip[task.index];
    if (strip->count == 0) {
        return;
    }
    int32_t top = (int32_t)task.index * STRIP_ROWS;
    uint32_t above = 0;
    while (above < strip[-1].count &&
           strip[-1].items[strip[-1].count - 1 - above].at.y == top - 1) {
        above++;
    }
    uint32_t below = 0;
    while (below < strip[1].count && strip[1].items[below].at.y == top + STRIP_ROWS) {
        below++;
    }
    const WaterBits *water = &search->coasts->water;
    StripJoiner joiner = {task.scratch,
                          water,
                          NEW_RAW(task.scratch, PixelPool, 1 + above + strip->count + below),
                          1,
                          search->first[task.index] - above - 1,
                          .first_at =
                              NEW(task.scratch, uint32_t, (size_t)water->canvas.width * KEPT_ROWS)};
    joiner.near[0] = (PixelPool){0};
    add_near(&joiner, strip[-1], strip[-1].count - above, above);
    add_near(&joiner, strip[0], 0, strip->count);
    add_near(&joiner, strip[1], 0, below);
    Pool *pools = search->coasts->pools.items + search->first[task.index];
    for (uint32_t i = 0, next = 1; i < strip->count; i++) {
        const PixelPool *own = &joiner.near[1 + above + i];
        for (; next < joiner.count && joiner.near[next].at.y <= own->at.y + 1; next++) {
            uint32_t *first = first_at(&joiner, joiner.near[next].at);
            *first = joiner.near[next - 1].has_next ? *first : next;
        }
        join_pool(&joiner, own, &pools[i]);
    }
    uint32_t *joined =
        arena_copy(task.keep, joiner.joined.items, joiner.joined.count, sizeof *joined);
    for (uint32_t i = 0; i < strip->count; joined += pools[i++].joined_count) {
        pools[i].joined = joined;
    }
}

bool pools_find(Arena *arena, CoastWaters *coasts) {
    Arena *scratch = arena_child(arena);
    const LayerStack *stack = coasts->stack;
    uint32_t count = fine_strip_count(coasts->paint->canvas);
    PoolSearch search = {coasts, fine_strips_create(scratch, stack, coasts->paint->canvas),
                         NEW(scratch, PixelPools, count + 2) + 1,
                         .first = NEW(scratch, uint32_t, count + 1)};
    parallel_for(scratch, stack->threads, count, find_in_strip, &search);
    bool is_within_limit = atomic_load(&search.found) <= MAX_COAST_WATERS;
    if (is_within_limit) {
        for (uint32_t i = 0; i < count; i++) {
            search.first[i + 1] = search.first[i] + search.of_strip[i].count;
        }
        uint32_t total = search.first[count];
        coasts->pools = (Pools){NEW_RAW(arena, Pool, total), total, total};
        parallel_for(arena, stack->threads, count, join_strip, &search);
    }
    arena_destroy(scratch);
    return is_within_limit;
}
