// Every pool finds its shortest way to a pixel of water. Where the ways from two such pixels meet,
// the polygons join those pixels. If the paint does not, the ground along both ways is carved. The
// shortest go first, so that a longer one beside them is found needless.
#include "source/layers/pools.h"

#include "base/sort.h"
#include "base/table.h"
#include "os/parallel.h"
#include "source/layers/pool_ways.h"
#include "source/layers/water_window.h"

enum {
    DETOUR = 4,        // pixels around a passage, within which another way makes it needless
    NEARBY_POOLS = 48, // how many are asked whether water beside a passage belongs to it
};

// The way of `pool` from `start`, and either that of `other` or a step to the open water at `end`.
typedef struct {
    uint32_t pool, other;
    Point start, end;
    Box around; // from the start
    uint64_t cost;
} Passage;

typedef VEC(Passage) Passages;

typedef struct {
    Arena *arena, *scratch;
    CoastWaters *coasts;
    Pools pools;
    const PoolWay *ways;
    Passages passages;
    PaintChanges changes;
    Table change_at;
    bool *is_carved; // for each pool
} Carver;

// Of a pixel of water.
static uint32_t value_at(const Carver *carver, Point at) {
    uint32_t change = table_get_number(&carver->change_at, point_number(at));
    return change == NONE ? runmap_at(carver->coasts->paint, at)
                          : carver->changes.items[change].value;
}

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

static Indexes course_of(const Carver *carver, const Passage *passage) {
    Indexes course = {0};
    for (size_t i = 0; i < 2; i++) {
        for (uint32_t pool = i ? passage->other : passage->pool; pool != NONE;
             pool = carver->ways[pool].parent) {
            PUSH(carver->scratch, course, pool);
        }
    }
    return course;
}

static Box box_around(const Carver *carver, Point origin, Indexes course) {
    Box box = {0};
    FOR_VALUES (pool, course) {
        Point at = carver->pools.items[pool].at;
        at = (Point){canvas_dx(carver->coasts->water.canvas, origin.x, at.x), at.y - origin.y};
        box = (Box){MIN(box.x0, at.x), MIN(box.y0, at.y), MAX(box.x1, at.x), MAX(box.y1, at.y)};
    }
    return (Box){box.x0 - DETOUR, box.y0 - DETOUR, box.x1 + DETOUR + 1, box.y1 + DETOUR + 1};
}

// Leaves in `window` the water round the passage that its start is joined to.
static bool has_detour(const Carver *carver, const Passage *passage, WaterWindow *window) {
    *window = water_window_create(carver->scratch, &carver->coasts->water, passage->start,
                                  passage->around);
    return water_window_flood(window, passage->start, &passage->end) == FLOOD_ARRIVES;
}

// Carving only adds water, so a passage that is needless before any is done stays so.
static void add_passage(Carver *carver, uint32_t pool, uint32_t other, Point end) {
    const WaterBits *water = &carver->coasts->water;
    PoolWay way = carver->ways[pool];
    if (joined_by_corner(water, way.source, end) || joined_by_corner(water, end, way.source)) {
        return;
    }
    Passage passage = {pool, other, way.source, .end = end};
    passage.around = box_around(carver, way.source, course_of(carver, &passage));
    if (!has_detour(carver, &passage, &(WaterWindow){0})) {
        PoolWay rest = other == NONE ? (PoolWay){0} : carver->ways[other];
        passage.cost = (uint64_t)(way.steps + rest.steps) << 32 | ~(way.samples + rest.samples);
        PUSH(carver->arena, carver->passages, passage);
    }
    arena_reset(carver->scratch);
}

static void add_passages_of(Carver *carver, uint32_t index) {
    const WaterBits *water = &carver->coasts->water;
    const Pool *pool = &carver->pools.items[index];
    Point start = carver->ways[index].source;
    for (uint32_t sides = pool->open_sides; sides; sides &= sides - 1) {
        Point end = canvas_beside(water->canvas, pool->at, (size_t)__builtin_ctz(sides));
        if (!joined_beside(water, start, end)) {
            add_passage(carver, index, NONE, end);
        }
    }
    FOR_JOINED_POOLS(other, pool) {
        const PoolWay *rest = &carver->ways[other];
        if (!joined_beside(water, start, rest->source) && (other > index || rest->steps == 0)) {
            add_passage(carver, index, other, rest->source);
        }
    }
}

typedef struct {
    const Carver *carver;
    Passages *of_task;
} PassageSearch;

static void find_some_passages(void *context, Task task) {
    const PassageSearch *search = context;
    Carver carver = *search->carver;
    carver.arena = task.keep;
    carver.scratch = arena_child(task.scratch);
    Indexes unpainted = {.items = NEW_RAW(task.scratch, uint32_t, POOLS_PER_TASK)};
    for (uint32_t i = task.index * POOLS_PER_TASK; i < pools_task_end(carver.pools, task.index);
         i++) {
        unpainted.items[unpainted.count] = i;
        unpainted.count += carver.ways[i].steps != 0 && carver.ways[i].steps != NONE;
    }
    FOR_VALUES (pool, unpainted) {
        add_passages_of(&carver, pool);
    }
    search->of_task[task.index] = carver.passages;
}

// Returns their order, from the shortest.
static const uint32_t *find_passages(Carver *carver) {
    uint32_t tasks = pools_task_count(carver->pools);
    PassageSearch search = {carver, NEW(carver->arena, Passages, tasks)};
    parallel_for(carver->arena, carver->coasts->stack->threads, tasks, find_some_passages, &search);
    VEC(uint64_t) costs = {0};
    for (uint32_t i = 0; i < tasks; i++) {
        FOR_EACH (passage, search.of_task[i]) {
            PUSH(carver->arena, carver->passages, *passage);
            PUSH(carver->arena, costs, passage->cost);
        }
    }
    return sort_by_key(carver->arena, costs.items, costs.count);
}

// Whether the polygons join a pool to the water of a pixel close by.
static bool leads_to(const Carver *carver, uint32_t start, Point goal) {
    Table seen = {.arena = carver->scratch};
    Indexes queue = {0};
    PUSH(carver->scratch, queue, start);
    for (uint32_t i = 0; i < MIN(queue.count, NEARBY_POOLS); i++) {
        uint32_t index = queue.items[i];
        const Pool *pool = &carver->pools.items[index];
        bool found = point_equal(pool->at, goal) && (pool->is_painted || carver->is_carved[index]);
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            found |= pool->open_sides >> side & 1 &&
                     point_equal(canvas_beside(carver->coasts->water.canvas, pool->at, side), goal);
        }
        if (found) {
            return true;
        }
        FOR_JOINED_POOLS(other, pool) {
            if (table_claim_number(&seen, other)) {
                PUSH(carver->scratch, queue, other);
            }
        }
    }
    return false;
}

static bool is_strait(const Carver *carver, const Passage *passage) {
    return paint_is_sea(value_at(carver, passage->start)) &&
           paint_is_sea(value_at(carver, passage->end));
}

// Whether the course would touch water that ground parts from it. A pond does not count, and
// neither does a lake beside a strait of the sea.
static bool cuts_isthmus(const Carver *carver, WaterWindow *window, const Passage *passage,
                         Indexes course) {
    const WaterBits *water = &carver->coasts->water;
    FOR_VALUES (pool, course) {
        Point own = carver->pools.items[pool].at;
        for (size_t side = 0; side <= PIXEL_SIDES; side++) {
            Point at = side < PIXEL_SIDES ? canvas_beside(water->canvas, own, side) : own;
            if (canvas_holds(water->canvas, at) && water_window_is_new(window, at) &&
                (paint_is_sea(value_at(carver, at)) || !is_strait(carver, passage)) &&
                water_window_flood(window, at, NULL) == FLOOD_LEAVES &&
                !leads_to(carver, pool, at)) {
                return true;
            }
        }
    }
    return false;
}

static void carve_pool(Carver *carver, uint32_t index) {
    const Pool *pool = &carver->pools.items[index];
    carver->is_carved[index] = true;
    if (water_holds(&carver->coasts->water, pool->at)) {
        return;
    }
    uint32_t value = pool->drawn_value != NONE ? pool->drawn_value
                                               : value_at(carver, carver->ways[index].source);
    water_add(&carver->coasts->water, pool->at);
    table_add_number(&carver->change_at, point_number(pool->at), carver->changes.count);
    PUSH(carver->arena, carver->changes,
         (PaintChange){pool->at, paint_is_by_hand(carver->coasts->stack, value) ? NONE : value});
}

static void open_passage(Carver *carver, const Passage *passage) {
    WaterWindow window;
    if (has_detour(carver, passage, &window)) {
        return;
    }
    water_window_flood(&window, passage->end, NULL);
    Indexes course = course_of(carver, passage);
    if (!cuts_isthmus(carver, &window, passage, course)) {
        FOR_VALUES (pool, course) {
            carve_pool(carver, pool);
        }
    }
}

PaintChanges narrows_open(Arena *arena, CoastWaters *coasts) {
    Arena *work = arena_child(arena);
    Carver carver = {work,
                     arena_child(work),
                     coasts,
                     coasts->pools,
                     pool_ways_find(work, coasts),
                     .change_at = {.arena = work},
                     .is_carved = NEW(work, bool, coasts->pools.count)};
    const uint32_t *order = find_passages(&carver);
    for (uint32_t i = 0; i < carver.passages.count; i++) {
        open_passage(&carver, &carver.passages.items[order[i]]);
        arena_reset(carver.scratch);
    }
    FOR_EACH (change, carver.changes) {
        water_remove(&coasts->water, change->at);
    }
    PaintChanges carved = dead_ends_drop(work, &coasts->water, carver.changes);
    carved.items = arena_copy(arena, carved.items, carved.count, sizeof *carved.items);
    carved.capacity = carved.count;
    arena_destroy(work);
    return carved;
}
