// Where the ways from two pixels of water meet, the polygons join those pixels.
#include "source/layers/passages.h"

#include "base/sort.h"
#include "os/parallel.h"

enum { DETOUR = 4 }; // pixels around a passage

typedef struct {
    Arena *arena, *scratch;
    const CoastWaters *coasts;
    const PoolWay *ways;
    Passages passages;
} PassageFinder;

// Whether water leads from one pixel of it to another along a row and then a column.
static bool joined_by_corner(const WaterBits *water, Point from, Point to) {
    int32_t dx = canvas_dx(water->canvas, from.x, to.x);
    while (from.x != to.x && water_holds(water, from)) {
        from.x = canvas_column(water->canvas, from.x + COMPARE(dx, 0));
    }
    while (from.y != to.y && water_holds(water, from)) {
        from.y += COMPARE(to.y, from.y);
    }
    return point_equal(from, to);
}

// The same either way round, for pixels that touch, as most do. False for others.
static inline bool joined_beside(const WaterBits *water, Point from, Point to) {
    uint32_t touch =
        (uint32_t)((uint32_t)(to.x - from.x + 1) <= 2) & ((uint32_t)(to.y - from.y + 1) <= 2);
    return touch & ((uint32_t)water_holds(water, (Point){to.x, from.y}) |
                    water_holds(water, (Point){from.x, to.y}));
}

Indexes passage_course(Arena *arena, const PoolWay *ways, const Passage *passage) {
    Indexes course = {0};
    for (size_t i = 0; i < 2; i++) {
        for (uint32_t pool = i ? passage->other : passage->pool; pool != NONE;
             pool = ways[pool].parent) {
            PUSH(arena, course, pool);
        }
    }
    return course;
}

static Box box_around(const PassageFinder *finder, Point origin, Indexes course) {
    Box box = {0};
    FOR_VALUES (pool, course) {
        Point at = finder->coasts->pools.items[pool].at;
        at = (Point){canvas_dx(finder->coasts->water.canvas, origin.x, at.x), at.y - origin.y};
        box = (Box){MIN(box.x0, at.x), MIN(box.y0, at.y), MAX(box.x1, at.x), MAX(box.y1, at.y)};
    }
    return (Box){box.x0 - DETOUR, box.y0 - DETOUR, box.x1 + DETOUR + 1, box.y1 + DETOUR + 1};
}

bool passage_has_detour(Arena *arena, const WaterBits *water, const Passage *passage,
                        WaterWindow *window) {
    *window = water_window_create(arena, water, passage->start, passage->around);
    return water_window_flood(window, passage->start, &passage->end) == FLOOD_ARRIVES;
}

// Carving only adds water, so a passage that is needless before any is done stays so.
static void add_passage(PassageFinder *finder, uint32_t pool, uint32_t other, Point end) {
    const WaterBits *water = &finder->coasts->water;
    PoolWay way = finder->ways[pool];
    if (joined_by_corner(water, way.source, end) || joined_by_corner(water, end, way.source)) {
        return;
    }
    Passage passage = {pool, other, way.source, .end = end};
    passage.around =
        box_around(finder, way.source, passage_course(finder->scratch, finder->ways, &passage));
    if (!passage_has_detour(finder->scratch, water, &passage, &(WaterWindow){0})) {
        PoolWay rest = other == NONE ? (PoolWay){0} : finder->ways[other];
        passage.cost = (uint64_t)(way.steps + rest.steps) << 32 | ~(way.samples + rest.samples);
        PUSH(finder->arena, finder->passages, passage);
    }
    arena_reset(finder->scratch);
}

static void add_passages_of(PassageFinder *finder, uint32_t index) {
    const WaterBits *water = &finder->coasts->water;
    const Pool *pool = &finder->coasts->pools.items[index];
    Point start = finder->ways[index].source;
    for (uint32_t sides = pool->open_sides; sides; sides &= sides - 1) {
        Point end = canvas_beside(water->canvas, pool->at, (size_t)__builtin_ctz(sides));
        if (!joined_beside(water, start, end)) {
            add_passage(finder, index, NONE, end);
        }
    }
    FOR_JOINED_POOLS(other, pool) {
        const PoolWay *rest = &finder->ways[other];
        if (!joined_beside(water, start, rest->source) && (other > index || rest->steps == 0)) {
            add_passage(finder, index, other, rest->source);
        }
    }
}

typedef struct {
    const CoastWaters *coasts;
    const PoolWay *ways;
    Passages *of_task;
} PassageSearch;

static void find_some(void *context, Task task) {
    const PassageSearch *search = context;
    PassageFinder finder = {task.keep, arena_child(task.scratch), search->coasts,
                            .ways = search->ways};
    Indexes unpainted = {.items = NEW_RAW(task.scratch, uint32_t, POOLS_PER_TASK)};
    uint32_t end = pools_task_end(search->coasts->pools, task.index);
    for (uint32_t i = task.index * POOLS_PER_TASK; i < end; i++) {
        unpainted.items[unpainted.count] = i;
        unpainted.count += search->ways[i].steps != 0 && search->ways[i].steps != NONE;
    }
    FOR_VALUES (pool, unpainted) {
        add_passages_of(&finder, pool);
    }
    search->of_task[task.index] = finder.passages;
}

Passages passages_find(Arena *arena, const CoastWaters *coasts, const PoolWay *ways) {
    uint32_t tasks = pools_task_count(coasts->pools);
    PassageSearch search = {coasts, ways, NEW(arena, Passages, tasks)};
    parallel_for(arena, coasts->stack->threads, tasks, find_some, &search);
    Passages all = {0};
    for (uint32_t i = 0; i < tasks; i++) {
        all.capacity += search.of_task[i].count;
    }
    all.items = NEW_RAW(arena, Passage, all.capacity);
    uint64_t *costs = NEW_RAW(arena, uint64_t, all.capacity);
    for (uint32_t i = 0; i < tasks; i++) {
        FOR_EACH (passage, search.of_task[i]) {
            costs[all.count] = passage->cost;
            all.items[all.count++] = *passage;
        }
    }
    all.items = sort_items(arena, all.items, sizeof(Passage), costs, all.count);
    return all;
}
