// Every pool finds its shortest way to a pixel of water. Where the ways from two such pixels meet,
// the polygons join those pixels. If the paint does not, the ground along both ways is carved. The
// shortest go first, so that a longer one beside them is found needless.
#include "source/layers/pools.h"

#include "base/sort.h"
#include "base/table.h"
#include "os/parallel.h"

enum {
    DETOUR = 4, // pixels around a passage, within which another way makes it needless
    POOLS_PER_TASK = 1 << 13,
    NEARBY_POOLS = 48, // how many are asked whether water beside a passage belongs to it
};

typedef struct {
    Point source;     // the pixel of water that it leads to
    uint32_t parent;  // the next pool, or NONE
    uint32_t steps;   // the pools on it, but for a painted one. NONE if there is no way
    uint32_t samples; // of those pools: of equally short ways, the one with most water is taken
} PoolWay;

// The way of `pool`, and either that of `other` or a step to the open water at `end`.
typedef struct {
    uint32_t pool, other;
    Point end;
    uint64_t cost;
} Passage;

typedef VEC(Passage) Passages;

typedef struct {
    Arena *arena, *scratch;
    const LayerStack *stack;
    const RunMap *paint;
    PaintReader *reader;
    Pools pools;
    PoolWay *ways;
    Passages passages;
    PaintChanges changes;
    Table change_at;
    bool *is_carved; // for each pool
} Carver;

static void offer_way(Carver *carver, uint32_t pool, PoolWay way, Indexes *queue) {
    PoolWay *best = &carver->ways[pool];
    way.samples += carver->pools.items[pool].samples;
    if (best->steps == NONE) {
        PUSH(carver->arena, *queue, pool);
    }
    int lead = COMPARE(best->steps, way.steps);
    lead = lead ? lead : COMPARE(way.samples, best->samples);
    *best = lead > 0 || (lead == 0 && way.parent < best->parent) ? way : *best;
}

static void offer_to_joined(Carver *carver, uint32_t pool, Indexes *queue) {
    PoolWay way = carver->ways[pool];
    FOR_JOINED_POOLS(other, carver->pools, pool) {
        offer_way(carver, other, (PoolWay){way.source, pool, way.steps + 1, way.samples}, queue);
    }
}

static void find_ways(Carver *carver) {
    Pools pools = carver->pools;
    for (uint32_t i = 0; i < pools.count; i++) {
        const Pool *pool = &pools.items[i];
        carver->ways[i] =
            (PoolWay){pool->at, NONE, pool->is_painted && !pool->is_hairline ? 0 : NONE, 0};
    }
    Indexes queue = {NEW_RAW(carver->arena, uint32_t, pools.count), 0, pools.count};
    for (uint32_t i = 0; i < pools.count; i++) {
        const Pool *pool = &pools.items[i];
        if (carver->ways[i].steps == 0) {
            offer_to_joined(carver, i, &queue);
        } else if (pool->open_sides) {
            size_t side = (size_t)__builtin_ctz(pool->open_sides);
            Point source = canvas_beside(carver->paint->canvas, pool->at, side);
            offer_way(carver, i, (PoolWay){source, NONE, 1, 0}, &queue);
        }
    }
    for (uint32_t i = 0; i < queue.count; i++) {
        offer_to_joined(carver, queue.items[i], &queue);
    }
}

static uint32_t value_at(const Carver *carver, Point at) {
    uint32_t value = paint_read(carver->reader, at);
    uint32_t change =
        paint_is_water(value) ? NONE : table_get_number(&carver->change_at, point_number(at));
    return change == NONE ? value : carver->changes.items[change].value;
}

// Whether water leads from one pixel to the other along a row and then a column.
static bool joined_by_corner(const Carver *carver, Point from, Point to) {
    Canvas canvas = carver->paint->canvas;
    int32_t dx = canvas_dx(canvas, from.x, to.x);
    while (!point_equal(from, to)) {
        if (from.x != to.x) {
            from.x = canvas_column(canvas, from.x + COMPARE(dx, 0));
        } else {
            from.y += COMPARE(to.y, from.y);
        }
        if (!point_equal(from, to) && !paint_is_water(paint_read(carver->reader, from))) {
            return false;
        }
    }
    return true;
}

// The surroundings of a passage, and the water that has been reached in them.
typedef struct {
    Point origin;
    Box box; // from the origin
    // Squares of 8 x 8 pixels, with a bit for each.
    VEC(uint64_t) reached;
    Table square_at;
    uint64_t last_square; // which was asked for last,
    uint32_t last_index;  // and its place in `reached`
} Window;

static Window window_around(const Carver *carver, Point origin, Indexes course) {
    Box box = {0};
    FOR_VALUES (pool, course) {
        Point at = carver->pools.items[pool].at;
        at = (Point){canvas_dx(carver->paint->canvas, origin.x, at.x), at.y - origin.y};
        box = (Box){MIN(box.x0, at.x), MIN(box.y0, at.y), MAX(box.x1, at.x), MAX(box.y1, at.y)};
    }
    box = (Box){box.x0 - DETOUR, box.y0 - DETOUR, box.x1 + DETOUR + 1, box.y1 + DETOUR + 1};
    return (Window){origin, box, .square_at.arena = carver->scratch, .last_square = UINT64_MAX};
}

static inline uint64_t *square_of(Window *window, Point at) {
    uint64_t square = point_number((Point){at.x & ~7, at.y & ~7});
    if (square != window->last_square) {
        window->last_square = square;
        window->last_index = table_add_number(&window->square_at, square, window->reached.count);
        if (window->last_index >= window->reached.count) {
            PUSH(window->square_at.arena, window->reached, 0);
        }
    }
    return &window->reached.items[window->last_index];
}

static inline uint64_t bit_of(Point at) {
    return (uint64_t)1 << ((at.y & 7) * 8 + (at.x & 7));
}

static inline bool is_reached(Window *window, Point at) {
    return *square_of(window, at) & bit_of(at);
}

typedef enum { FLOOD_ENCLOSED, FLOOD_LEAVES, FLOOD_ARRIVES } FloodEnd;

// Goes through the water from one pixel until it comes to `goal`, if there is one.
static FloodEnd flood(const Carver *carver, Window *window, Point from, const Point *goal) {
    Canvas canvas = carver->paint->canvas;
    FloodEnd end = FLOOD_ENCLOSED;
    VEC(Point) queue = {0};
    PUSH(carver->scratch, queue, from);
    *square_of(window, from) |= bit_of(from);
    for (uint32_t i = 0; i < queue.count; i++) {
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            Point at = canvas_beside(canvas, queue.items[i], side);
            if (goal && point_equal(at, *goal)) {
                return FLOOD_ARRIVES;
            }
            if (!canvas_holds(canvas, at)) {
                continue;
            }
            int32_t x = canvas_dx(canvas, window->origin.x, at.x);
            int32_t y = at.y - window->origin.y;
            if (x < window->box.x0 || x >= window->box.x1 || y < window->box.y0 ||
                y >= window->box.y1) {
                end = end == FLOOD_LEAVES || paint_is_water(value_at(carver, at)) ? FLOOD_LEAVES
                                                                                  : end;
            } else if (!is_reached(window, at) && paint_is_water(value_at(carver, at))) {
                *square_of(window, at) |= bit_of(at);
                PUSH(carver->scratch, queue, at);
            }
        }
    }
    return end;
}

static Indexes course_of(const Carver *carver, Passage passage) {
    Indexes course = {0};
    for (size_t i = 0; i < 2; i++) {
        for (uint32_t pool = i ? passage.other : passage.pool; pool != NONE;
             pool = carver->ways[pool].parent) {
            PUSH(carver->scratch, course, pool);
        }
    }
    return course;
}

// Carving only adds water, so a passage that is needless before any is done stays so.
static void add_passage(Carver *carver, Passage passage) {
    PoolWay way = carver->ways[passage.pool];
    if (joined_by_corner(carver, way.source, passage.end) ||
        joined_by_corner(carver, passage.end, way.source)) {
        return;
    }
    Window window = window_around(carver, way.source, course_of(carver, passage));
    if (flood(carver, &window, way.source, &passage.end) != FLOOD_ARRIVES) {
        PoolWay rest = passage.other == NONE ? (PoolWay){0} : carver->ways[passage.other];
        passage.cost = (uint64_t)(way.steps + rest.steps) << 32 | ~(way.samples + rest.samples);
        PUSH(carver->arena, carver->passages, passage);
    }
    arena_reset(carver->scratch);
}

static void add_passages_of(Carver *carver, uint32_t index) {
    const Pool *pool = &carver->pools.items[index];
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        if (pool->open_sides >> side & 1) {
            add_passage(carver,
                        (Passage){index, NONE,
                                  .end = canvas_beside(carver->paint->canvas, pool->at, side)});
        }
    }
    FOR_JOINED_POOLS(other, carver->pools, index) {
        if (other > index || carver->ways[other].steps == 0) {
            add_passage(carver, (Passage){index, other, .end = carver->ways[other].source});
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
    carver.scratch = task.scratch;
    carver.reader = &(PaintReader){.paint = carver.paint};
    uint32_t end = MIN((task.index + 1) * POOLS_PER_TASK, carver.pools.count);
    for (uint32_t i = task.index * POOLS_PER_TASK; i < end; i++) {
        if (carver.ways[i].steps != 0 && carver.ways[i].steps != NONE) {
            add_passages_of(&carver, i);
        }
    }
    search->of_task[task.index] = carver.passages;
}

// Returns their order, from the shortest.
static const uint32_t *find_passages(Carver *carver) {
    uint32_t tasks = (carver->pools.count + POOLS_PER_TASK - 1) / POOLS_PER_TASK;
    PassageSearch search = {carver, NEW(carver->arena, Passages, tasks)};
    parallel_for(carver->arena, carver->stack->threads, tasks, find_some_passages, &search);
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
                     point_equal(canvas_beside(carver->paint->canvas, pool->at, side), goal);
        }
        if (found) {
            return true;
        }
        FOR_JOINED_POOLS(other, carver->pools, index) {
            if (table_claim_number(&seen, other)) {
                PUSH(carver->scratch, queue, other);
            }
        }
    }
    return false;
}

// Whether the course would touch water that ground parts from it. A pond does not count, and
// neither does a lake beside a strait of the sea.
static bool cuts_isthmus(const Carver *carver, Window *window, Indexes course, bool is_sea) {
    Canvas canvas = carver->paint->canvas;
    FOR_VALUES (pool, course) {
        Point own = carver->pools.items[pool].at;
        for (size_t side = 0; side <= PIXEL_SIDES; side++) {
            Point at = side < PIXEL_SIDES ? canvas_beside(canvas, own, side) : own;
            if (!canvas_holds(canvas, at) || is_reached(window, at)) {
                continue;
            }
            uint32_t value = value_at(carver, at);
            if ((is_sea ? paint_is_sea(value) : paint_is_water(value)) &&
                flood(carver, window, at, NULL) == FLOOD_LEAVES && !leads_to(carver, pool, at)) {
                return true;
            }
        }
    }
    return false;
}

static void carve_pool(Carver *carver, uint32_t index) {
    const Pool *pool = &carver->pools.items[index];
    carver->is_carved[index] = true;
    if (paint_is_water(value_at(carver, pool->at))) {
        return;
    }
    uint32_t value = pool->drawn_value != NONE ? pool->drawn_value
                                               : value_at(carver, carver->ways[index].source);
    table_add_number(&carver->change_at, point_number(pool->at), carver->changes.count);
    PUSH(carver->arena, carver->changes,
         (PaintChange){pool->at, paint_is_by_hand(carver->stack, value) ? NONE : value});
}

static void open_passage(Carver *carver, Passage passage) {
    Indexes course = course_of(carver, passage);
    Point start = carver->ways[passage.pool].source;
    Window window = window_around(carver, start, course);
    if (flood(carver, &window, start, &passage.end) == FLOOD_ARRIVES) {
        return;
    }
    flood(carver, &window, passage.end, NULL);
    bool is_sea =
        paint_is_sea(value_at(carver, start)) && paint_is_sea(value_at(carver, passage.end));
    if (!cuts_isthmus(carver, &window, course, is_sea)) {
        FOR_VALUES (pool, course) {
            carve_pool(carver, pool);
        }
    }
}

PaintChanges narrows_open(Arena *arena, const LayerStack *stack, Pools pools, const RunMap *paint) {
    Arena *work = arena_child(arena);
    Carver carver = {work,
                     arena_child(work),
                     stack,
                     paint,
                     &(PaintReader){.paint = paint},
                     pools,
                     .ways = NEW_RAW(work, PoolWay, pools.count),
                     .change_at = {.arena = work},
                     .is_carved = NEW(work, bool, pools.count)};
    find_ways(&carver);
    const uint32_t *order = find_passages(&carver);
    for (uint32_t i = 0; i < carver.passages.count; i++) {
        open_passage(&carver, carver.passages.items[order[i]]);
        arena_reset(carver.scratch);
    }
    PaintChanges carved = dead_ends_drop(work, paint, carver.changes);
    carved.items = arena_copy(arena, carved.items, carved.count, sizeof *carved.items);
    arena_destroy(work);
    return carved;
}
