// Most pools are painted or lie beside water, and find their ways on their own. The search spreads
// from those to the few others.
#include "source/layers/pool_ways.h"

#include "os/parallel.h"

typedef struct {
    const CoastWaters *coasts;
    PoolWay *ways;
    Indexes *unreached; // of each task
} WaySearch;

// Its steps are NONE if it would take more than one.
static PoolWay short_way(const CoastWaters *coasts, const Pool *pool) {
    uint32_t parent = NONE;
    FOR_JOINED_POOLS(other, pool) {
        uint32_t painted = other | (coasts->pools.items[other].is_painted - 1U);
        parent = MIN(parent, painted);
    }
    if (parent != NONE) {
        return (PoolWay){coasts->pools.items[parent].at, parent, 1, pool->samples};
    }
    if (pool->open_sides) {
        size_t side = (size_t)__builtin_ctz(pool->open_sides);
        return (PoolWay){canvas_beside(coasts->water.canvas, pool->at, side), NONE, 1,
                         pool->samples};
    }
    return (PoolWay){pool->at, NONE, NONE, 0};
}

static void find_short_ways(void *context, Task task) {
    const WaySearch *search = context;
    Pools pools = search->coasts->pools;
    Indexes unpainted = {.items = NEW_RAW(task.scratch, uint32_t, POOLS_PER_TASK)};
    for (uint32_t i = task.index * POOLS_PER_TASK; i < pools_task_end(pools, task.index); i++) {
        search->ways[i] = (PoolWay){pools.items[i].at, NONE, 0, 0};
        unpainted.items[unpainted.count] = i;
        unpainted.count += !pools.items[i].is_painted;
    }
    Indexes unreached = {0};
    FOR_VALUES (pool, unpainted) {
        search->ways[pool] = short_way(search->coasts, &pools.items[pool]);
        if (search->ways[pool].steps == NONE) {
            PUSH(task.keep, unreached, pool);
        }
    }
    search->unreached[task.index] = unreached;
}

// Offers `pool` the way through `parent`. `queue` has room for all that had none.
static void offer_way(const WaySearch *search, uint32_t pool, uint32_t parent, Indexes *queue) {
    PoolWay *best = &search->ways[pool];
    PoolWay rest = search->ways[parent];
    PoolWay way = {rest.source, parent, rest.steps + 1,
                   rest.samples + search->coasts->pools.items[pool].samples};
    if (best->steps == NONE) {
        queue->items[queue->count++] = pool;
    }
    int lead = COMPARE(best->steps, way.steps);
    lead = lead ? lead : COMPARE(way.samples, best->samples);
    *best = lead > 0 || (lead == 0 && way.parent < best->parent) ? way : *best;
}

const PoolWay *pool_ways_find(Arena *arena, const CoastWaters *coasts) {
    Pools pools = coasts->pools;
    uint32_t tasks = pools_task_count(pools);
    WaySearch search = {coasts, NEW_RAW(arena, PoolWay, pools.count), NEW(arena, Indexes, tasks)};
    parallel_for(arena, coasts->stack->threads, tasks, find_short_ways, &search);
    Indexes queue = {0};
    for (uint32_t task = 0; task < tasks; task++) {
        queue.capacity += search.unreached[task].count;
    }
    queue.items = NEW_RAW(arena, uint32_t, queue.capacity);
    for (uint32_t task = 0; task < tasks; task++) {
        FOR_VALUES (pool, search.unreached[task]) {
            FOR_JOINED_POOLS(other, &pools.items[pool]) {
                if (search.ways[other].steps == 1) {
                    offer_way(&search, pool, other, &queue);
                }
            }
        }
    }
    for (uint32_t i = 0; i < queue.count; i++) {
        FOR_JOINED_POOLS(other, &pools.items[queue.items[i]]) {
            offer_way(&search, other, queue.items[i], &queue);
        }
    }
    return search.ways;
}
