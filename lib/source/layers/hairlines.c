// Tells a gap between polygons that were meant to meet from a strait. No scale changes how many
// times as long as wide a stretch of water is: the Bosporus is about 25 times, and the Sognefjord
// 50. A border whose two sides were rounded or simplified apart is hundreds of times.
#include "source/layers/pools.h"

#include "base/sort.h"
#include "os/parallel.h"
#include "source/layers/fine_strips.h"

enum {
    BARE_RATIO = 150,
    STATED_RATIO = 400, // with a water polygon under it, which may be a backdrop for the whole map
    THICKER = 3,        // so many times a hairline's water in a pixel is a strait that it runs into
};

// Joined pools that are away from open water.
typedef struct {
    Box box; // from the first of them
    int64_t samples, stated, pools;
    bool is_hairline;
} Gap;

// A copy, with its list of joined pools: the few narrow ones lie far apart among the others.
typedef struct {
    Pool pool;
    uint32_t index;
} NarrowPool;

typedef VEC(NarrowPool) NarrowPools;

typedef struct {
    Pools pools;
    uint32_t *numbers; // of each pool among the narrow ones, or NONE
    NarrowPools *of_task;
} NarrowSearch;

// Without the pools along open coasts, which would join all gaps into one.
static void find_some_narrow(void *context, Task task) {
    const NarrowSearch *search = context;
    Pools pools = search->pools;
    uint32_t *inner = NEW_RAW(task.scratch, uint32_t, POOLS_PER_TASK);
    uint32_t count = 0;
    for (uint32_t i = task.index * POOLS_PER_TASK; i < pools_task_end(pools, task.index); i++) {
        search->numbers[i] = NONE;
        inner[count] = i;
        count += (pools.items[i].open_sides | ~pools.items[i].drawn_value) == 0;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t open_sides = 0;
        FOR_JOINED_POOLS(other, &pools.items[inner[i]]) {
            open_sides |= pools.items[other].open_sides;
        }
        inner[kept] = inner[i];
        kept += open_sides == 0;
    }
    NarrowPool *narrow = NEW_RAW(task.keep, NarrowPool, kept);
    for (uint32_t i = 0; i < kept; i++) {
        Pool pool = pools.items[inner[i]];
        pool.joined = arena_copy(task.keep, pool.joined, pool.joined_count, sizeof *pool.joined);
        narrow[i] = (NarrowPool){pool, inner[i]};
    }
    search->of_task[task.index] = (NarrowPools){narrow, kept, kept};
}

// Returns the narrow pools, and in `sets` those that are joined, by their places in that list.
static NarrowPools find_narrow(Arena *arena, const CoastWaters *coasts, uint32_t **sets) {
    Pools pools = coasts->pools;
    uint32_t tasks = pools_task_count(pools);
    NarrowSearch search = {pools, NEW_RAW(arena, uint32_t, pools.count),
                           NEW(arena, NarrowPools, tasks)};
    parallel_for(arena, coasts->stack->threads, tasks, find_some_narrow, &search);
    NarrowPools narrow = {0};
    for (uint32_t task = 0; task < tasks; task++) {
        narrow.capacity += search.of_task[task].count;
    }
    narrow.items = NEW_RAW(arena, NarrowPool, narrow.capacity);
    *sets = sets_create(arena, narrow.capacity);
    for (uint32_t task = 0; task < tasks; task++) {
        FOR_EACH (found, search.of_task[task]) {
            FOR_JOINED_POOLS(other, &found->pool) {
                if (search.numbers[other] != NONE) {
                    sets_join(*sets, narrow.count, search.numbers[other]);
                }
            }
            search.numbers[found->index] = narrow.count;
            narrow.items[narrow.count++] = *found;
        }
    }
    return narrow;
}

static void add_to_gap(Gap *gap, Canvas canvas, Point first, const Pool *pool) {
    int32_t x = canvas_dx(canvas, first.x, pool->at.x);
    gap->box = (Box){MIN(gap->box.x0, x), 0, MAX(gap->box.x1, x + 1), pool->at.y - first.y + 1};
    gap->samples += pool->samples;
    gap->stated += pool->is_stated ? pool->samples : 0;
    gap->pools++;
}

static bool is_hairline(const Gap *gap) {
    int64_t width = gap->box.x1 - gap->box.x0;
    int64_t span = floor_sqrt(width * width + (int64_t)gap->box.y1 * gap->box.y1);
    // One that winds or branches is longer than its box, and has up to two pools side by side.
    int64_t length = MAX(span, gap->pools / 2);
    int64_t ratio = 2 * gap->stated > gap->samples ? STATED_RATIO : BARE_RATIO;
    int64_t mean_width = gap->samples / length; // where a pixel's is FINE x FINE
    return 4 * mean_width < 3 * FINE * FINE && span * FINE * FINE > ratio * mean_width;
}

static bool is_thick(Pools pools, const Pool *pool, const Gap *gap) {
    int64_t most = pool->samples;
    FOR_JOINED_POOLS(other, pool) {
        most = MAX(most, pools.items[other].samples);
    }
    return most * gap->pools > THICKER * gap->samples && 4 * most > FINE * FINE;
}

static Indexes find_hairlines(Arena *arena, const CoastWaters *coasts) {
    Pools pools = coasts->pools;
    uint32_t *sets;
    NarrowPools narrow = find_narrow(arena, coasts, &sets);
    VEC(Gap) gaps = {.items = NEW(arena, Gap, narrow.count)};
    uint32_t *gap_of = NEW_RAW(arena, uint32_t, narrow.count);
    for (uint32_t i = 0; i < narrow.count; i++) {
        uint32_t first = sets_find(sets, i);
        gap_of[i] = first == i ? gaps.count++ : gap_of[first];
        add_to_gap(&gaps.items[gap_of[i]], coasts->paint->canvas, narrow.items[first].pool.at,
                   &narrow.items[i].pool);
    }
    FOR_EACH (gap, gaps) {
        gap->is_hairline = is_hairline(gap);
    }
    Indexes hairlines = {0};
    for (uint32_t i = 0; i < narrow.count; i++) {
        const Gap *gap = &gaps.items[gap_of[i]];
        if (gap->is_hairline && !is_thick(pools, &narrow.items[i].pool, gap)) {
            PUSH(arena, hairlines, narrow.items[i].index);
        }
    }
    return hairlines;
}

static void part_from(Pool *pool, uint32_t gone) {
    uint8_t kept = 0;
    FOR_JOINED_POOLS(other, pool) {
        if (other != gone) {
            pool->joined[kept++] = other;
        }
    }
    pool->joined_count = kept;
}

PaintChanges hairlines_close(Arena *arena, CoastWaters *coasts) {
    Arena *scratch = arena_child(arena);
    Indexes hairlines = find_hairlines(scratch, coasts);
    PaintChanges changes = {0};
    FOR_VALUES (index, hairlines) {
        Pool *pool = &coasts->pools.items[index];
        Pool before = *pool;
        pool->joined_count = 0;
        pool->is_painted = false;
        FOR_JOINED_POOLS(other, &before) {
            part_from(&coasts->pools.items[other], index);
        }
        uint32_t ground =
            before.is_painted ? paint_nearest_ground(coasts->stack, coasts->paint, pool->at) : NONE;
        if (ground != NONE) {
            PUSH(arena, changes, (PaintChange){pool->at, ground});
            water_remove(&coasts->water, pool->at);
        }
    }
    arena_destroy(scratch);
    return changes;
}
