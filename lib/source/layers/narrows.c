// Carves the ground along the passages. The shortest go first, so that a longer one beside them is
// found needless.
#include "source/layers/pools.h"

#include "base/sort.h"
#include "base/table.h"
#include "os/parallel.h"
#include "source/layers/passages.h"

enum {
    NEARBY_POOLS = 48, // how many are asked whether water beside a passage belongs to it
    ROWS_PER_TASK = 64,
};

// Of the passages of one task.
typedef struct {
    Arena *arena, *scratch;
    CoastWaters *coasts;
    Pools pools;
    const PoolWay *ways;
    bool *is_carved; // for each pool
    PaintChanges changes;
    Table change_at;
} Carver;

// Of a pixel of water.
static uint32_t value_at(const Carver *carver, Point at) {
    uint32_t change = table_get_number(&carver->change_at, point_number(at));
    return change == NONE ? runmap_at(carver->coasts->paint, at)
                          : carver->changes.items[change].value;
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
    if (passage_has_detour(carver->scratch, &carver->coasts->water, passage, &window)) {
        return;
    }
    water_window_flood(&window, passage->end, NULL);
    Indexes course = passage_course(carver->scratch, carver->ways, passage);
    if (!cuts_isthmus(carver, &window, passage, course)) {
        FOR_VALUES (pool, course) {
            carve_pool(carver, pool);
        }
    }
}

typedef struct {
    Carver model;
    Passages passages;
    Buckets tasks;
    PaintChanges *carved; // by each passage
} CarvingWork;

static void carve_some(void *context, Task task) {
    const CarvingWork *work = context;
    Carver carver = work->model;
    carver.arena = carver.change_at.arena = task.keep;
    carver.scratch = task.scratch;
    for (uint32_t i = work->tasks.first[task.index]; i < work->tasks.first[task.index + 1]; i++) {
        uint32_t passage = work->tasks.items[i];
        uint32_t before = carver.changes.count;
        open_passage(&carver, &work->passages.items[passage]);
        arena_reset(task.scratch);
        uint32_t count = carver.changes.count - before;
        if (count) {
            work->carved[passage] = (PaintChanges){
                arena_copy(task.keep, carver.changes.items + before, count, sizeof(PaintChange)),
                count, count};
        }
    }
}

// Joins `passage` in `sets` to those that have come to any of the same words of water. `visitors`
// has one of them for each tile of words.
static void claim_tiles(const WaterBits *water, Box box, uint32_t passage, uint32_t *visitors,
                        uint32_t *sets) {
    int32_t bottom = MIN(box.y1, water->canvas.height);
    int32_t east = MIN(box.x1, water->canvas.width);
    for (int32_t y = MAX(box.y0, 0) & -TILE_ROWS; y < bottom; y += TILE_ROWS) {
        for (int32_t x = MAX(box.x0, 0); x < east; x = (x | (WORD_PIXELS - 1)) + 1) {
            uint32_t *visitor = &visitors[water_tile(water, (Point){x, y})];
            *visitor = MIN(*visitor, passage);
            sets_join(sets, *visitor, passage);
        }
    }
}

// A passage sees no further than a pixel past its surroundings. Those that could see each other's
// carving go to one task, in their order.
static Buckets share_out(Arena *arena, const WaterBits *water, Passages passages, uint32_t tasks) {
    Canvas canvas = water->canvas;
    uint32_t *visitors =
        arena_nones(arena, water_tile(water, (Point){canvas.width - 1, canvas.height - 1}) + 1);
    uint32_t *sets = sets_create(arena, passages.count);
    for (uint32_t i = 0; i < passages.count; i++) {
        Box around = passages.items[i].around;
        for (int32_t turn = -canvas.wrap; turn <= canvas.wrap; turn++) {
            Point at = {passages.items[i].start.x + turn * canvas.width, passages.items[i].start.y};
            claim_tiles(water,
                        (Box){at.x + around.x0 - 1, at.y + around.y0 - 1, at.x + around.x1 + 1,
                              at.y + around.y1 + 1},
                        i, visitors, sets);
        }
    }
    uint32_t *task_of = NEW_RAW(arena, uint32_t, passages.count);
    for (uint32_t i = 0; i < passages.count; i++) {
        task_of[i] = (uint32_t)passages.items[sets_find(sets, i)].start.y / ROWS_PER_TASK;
    }
    return sort_into_buckets(arena, task_of, passages.count, tasks);
}

PaintChanges narrows_open(Arena *arena, CoastWaters *coasts) {
    Arena *scratch = arena_child(arena);
    const PoolWay *ways = pool_ways_find(scratch, coasts);
    Passages passages = passages_find(scratch, coasts, ways);
    uint32_t tasks = (uint32_t)coasts->water.canvas.height / ROWS_PER_TASK + 1;
    CarvingWork work = {{.coasts = coasts,
                         .pools = coasts->pools,
                         .ways = ways,
                         .is_carved = NEW(scratch, bool, coasts->pools.count)},
                        passages,
                        share_out(scratch, &coasts->water, passages, tasks),
                        NEW(scratch, PaintChanges, passages.count)};
    parallel_for(scratch, coasts->stack->threads, tasks, carve_some, &work);
    PaintChanges carved = {0};
    for (uint32_t i = 0; i < passages.count; i++) {
        FOR_EACH (change, work.carved[i]) {
            PUSH(scratch, carved, *change);
            water_remove(&coasts->water, change->at);
        }
    }
    carved = dead_ends_drop(scratch, &coasts->water, carved);
    carved.items = arena_copy(arena, carved.items, carved.count, sizeof *carved.items);
    carved.capacity = carved.count;
    arena_destroy(scratch);
    return carved;
}
