#include "compile/cells/fragments.h"

#include "base/sort.h"

// 7 / 5 is close to the square root of two.
enum { SIDE_STEP = 5, CORNER_STEP = 7 };

// For each run of a cell, the next of that cell in reading order, or NONE.
static uint32_t *chain_runs(Arena *arena, const RunMap *cells, uint32_t count) {
    uint32_t *next = NEW_RAW(arena, uint32_t, cells->runs.count);
    uint32_t *first = arena_nones(arena, (size_t)count + 1);
    const Run *runs = cells->runs.items;
    for (uint32_t i = cells->runs.count; i-- > 0;) {
        uint32_t cell = MIN(runs[i].value, count);
        next[i] = first[cell];
        first[cell] = i;
    }
    return next;
}

// As runmap_parts(), but as disjoint sets. It is quicker, since a run is held only against
// those of its own cell, of which the row below mostly has one.
static uint32_t *join_runs(Arena *arena, const RunMap *cells, uint32_t count) {
    const RunMap map = *cells;
    const Run *runs = map.runs.items;
    const uint32_t *next = chain_runs(arena, cells, count);
    uint32_t *sets = sets_create(arena, map.runs.count);
    uint32_t *reached = NEW(arena, uint32_t, (size_t)count + 1); // by cell: in the row below
    for (int32_t y = map.top; y < map.bottom; y++) {
        uint32_t start = runmap_row(&map, y);
        uint32_t end = runmap_row(&map, y + 1);
        uint32_t below_end = runmap_row(&map, MIN(y + 2, map.bottom));
        if (map.canvas.wrap && start < end && runs[start].x0 == 0 &&
            runs[end - 1].x1 == map.canvas.width && runs[start].value == runs[end - 1].value) {
            sets_join(sets, start, end - 1);
        }
        for (uint32_t i = start; i < end; i++) {
            Run run = runs[i];
            uint32_t cell = MIN(run.value, count);
            uint32_t below = MAX(reached[cell], next[i]);
            if (next[i] < end && runs[next[i]].x0 == run.x1) {
                sets_join(sets, i, next[i]);
            }
            while (below < below_end && (below < end || runs[below].x1 <= run.x0)) {
                below = next[below];
            }
            reached[cell] = below;
            for (; below < below_end && runs[below].x0 < run.x1; below = next[below]) {
                if (sets[below] == below) {
                    sets[below] = sets[i];
                } else {
                    sets_join(sets, i, below);
                }
            }
        }
    }
    return sets;
}

bool fragments_clear(Arena *scratch, RunMap *cells, const Point *centers, uint32_t count) {
    uint32_t *parts = join_runs(scratch, cells, count);
    uint32_t run_count = cells->runs.count;
    for (uint32_t i = 0; i < run_count; i++) {
        parts[i] = parts[parts[i]];
    }
    uint32_t *home = arena_nones(scratch, (size_t)count + 1);
    for (uint32_t cell = 0; cell < count; cell++) {
        home[cell] = parts[runmap_find(cells, centers[cell])];
    }
    bool found = false;
    Run *runs = cells->runs.items;
    for (uint32_t i = 0; i < run_count; i++) {
        if (parts[i] != home[MIN(runs[i].value, count)]) {
            runs[i].value = NONE;
            found = true;
        }
    }
    return found;
}

// A cell's bid for a pixel.
typedef struct {
    uint32_t cost, cell, run;
    Point point;
} Bid;

typedef struct {
    Arena *arena;
    const RunMap *cells;
    const Point *centers;
    uint32_t *offsets; // where a cleared run's pixels start in `owners` and `costs`
    uint32_t *owners;
    uint32_t *costs; // the lowest bid from a side so far
    VEC(Bid) heap;
} Flood;

static bool is_better(const Flood *flood, const Bid *a, const Bid *b) {
    if (a->cost != b->cost) {
        return a->cost < b->cost;
    }
    if (a->cell == b->cell) {
        return point_compare(a->point, b->point) < 0;
    }
    return flood->centers ? point_compare(flood->centers[a->cell], flood->centers[b->cell]) < 0
                          : a->cell < b->cell;
}

static void push(Flood *flood, Bid bid) {
    PUSH(flood->arena, flood->heap, bid);
    Bid *heap = flood->heap.items;
    uint32_t at = flood->heap.count - 1;
    for (; at && is_better(flood, &bid, &heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = bid;
}

static Bid pop(Flood *flood) {
    Bid *heap = flood->heap.items;
    Bid best = heap[0];
    uint32_t count = --flood->heap.count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_better(flood, &heap[child + 1], &heap[child]);
        if (!is_better(flood, &heap[child], &heap[count])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return best;
}

static uint32_t slot_of(const Flood *flood, uint32_t run, int32_t x) {
    return flood->offsets[run] + (uint32_t)(x - flood->cells->runs.items[run].x0);
}

typedef struct {
    Point point;
    uint32_t run;   // NONE outside the shape
    uint32_t owner; // NONE there too, and where it is still open
} FloodPixel;

// The pixel in the middle and the eight around it, row by row.
static void look_around(const Flood *flood, Point middle, FloodPixel around[9]) {
    const RunMap *cells = flood->cells;
    for (int32_t row = 0; row < 3; row++) {
        uint32_t run = NONE;
        for (int32_t column = 0; column < 3; column++) {
            Point point = {canvas_column(cells->canvas, middle.x + column - 1), middle.y + row - 1};
            if (run == NONE || point.x >= cells->runs.items[run].x1 ||
                point.x < cells->runs.items[run].x0) {
                run = runmap_find(cells, point);
            }
            uint32_t owner = run == NONE ? NONE : cells->runs.items[run].value;
            if (run != NONE && owner == NONE) {
                owner = flood->owners[slot_of(flood, run, point.x)];
            }
            around[3 * row + column] = (FloodPixel){point, run, owner};
        }
    }
}

static void offer(Flood *flood, Bid bid, bool from_side) {
    uint32_t *lowest = &flood->costs[slot_of(flood, bid.run, bid.point.x)];
    if (bid.cost <= *lowest) {
        *lowest = from_side ? bid.cost : *lowest;
        push(flood, bid);
    }
}

static void settle(Flood *flood, Bid bid) {
    uint32_t *owner = &flood->owners[slot_of(flood, bid.run, bid.point.x)];
    if (*owner != NONE) {
        return;
    }
    FloodPixel around[9];
    look_around(flood, bid.point, around);
    // A bid from a corner holds only if the cell has come up to a side meanwhile.
    if (around[1].owner != bid.cell && around[3].owner != bid.cell && around[5].owner != bid.cell &&
        around[7].owner != bid.cell) {
        return;
    }
    *owner = around[4].owner = bid.cell;
    for (int i = 0; i < 9; i++) {
        if (around[i].run != NONE && around[i].owner == NONE) {
            uint32_t cost = bid.cost + (i % 2 ? SIDE_STEP : CORNER_STEP);
            offer(flood, (Bid){cost, bid.cell, around[i].run, around[i].point}, i % 2);
        }
    }
}

static void open_bids(Flood *flood, uint32_t run, int32_t y) {
    const RunMap *cells = flood->cells;
    for (Point point = {cells->runs.items[run].x0, y}; point.x < cells->runs.items[run].x1;
         point.x++) {
        FloodPixel around[9];
        look_around(flood, point, around);
        for (int side = 1; side < 9; side += 2) {
            uint32_t cell = around[side].owner;
            if (cell != NONE) {
                int64_t distance2 =
                    flood->centers ? canvas_distance2(cells->canvas, point, flood->centers[cell])
                                   : 0;
                uint32_t cost = (uint32_t)floor_sqrt(distance2 * SIDE_STEP * SIDE_STEP);
                offer(flood, (Bid){cost, cell, run, point}, true);
            }
        }
    }
}

#define CONTESTED (NONE - 1)

static uint32_t sole_taker(uint32_t a, uint32_t b) {
    return a == NONE || b == NONE || a == b ? MIN(a, b) : CONTESTED;
}

// Of the cells that touch a cleared run: NONE, the only one, or CONTESTED.
static uint32_t taker_of_run(const RunMap *cells, uint32_t index, int32_t y) {
    const Run *runs = cells->runs.items;
    Run run = runs[index];
    uint32_t west = index > runmap_row(cells, y) ? index - 1 : runmap_row(cells, y + 1) - 1;
    uint32_t east = index + 1 < runmap_row(cells, y + 1) ? index + 1 : runmap_row(cells, y);
    uint32_t taker =
        sole_taker(canvas_column(cells->canvas, runs[west].x1) == run.x0 ? runs[west].value : NONE,
                   canvas_column(cells->canvas, run.x1) == runs[east].x0 ? runs[east].value : NONE);
    for (int32_t row = y - 1; row <= y + 1; row += 2) {
        RunMap moved = {cells->canvas, row, row + 1, (uint32_t[]){0, 1}, {&run, 1, 1}};
        FOR_OVERLAPS(at, &moved, cells, row) {
            taker = sole_taker(taker, at.b->value);
        }
    }
    return taker;
}

// Most gaps touch one cell only, and need no flood. Returns whether any does need one.
static bool fill_easy_gaps(Arena *arena, RunMap *cells) {
    RunMap gaps = runmap_begin_like(arena, cells, 0);
    uint32_t *sources = NEW_RAW(arena, uint32_t, cells->runs.count); // of the gaps' runs
    for (int32_t y = cells->top; y < cells->bottom; y++, runmap_end_row(&gaps)) {
        FOR_RUNS (run, cells, y) {
            if (run->value == NONE) {
                sources[gaps.runs.count] = (uint32_t)(run - cells->runs.items);
                PUSH(arena, gaps.runs, *run);
            }
        }
    }
    const uint32_t *parts = runmap_parts(arena, &gaps);
    uint32_t *takers = arena_nones(arena, gaps.runs.count); // by part
    for (int32_t y = gaps.top; y < gaps.bottom; y++) {
        for (uint32_t i = runmap_row(&gaps, y); i < runmap_row(&gaps, y + 1); i++) {
            takers[parts[i]] = sole_taker(takers[parts[i]], taker_of_run(cells, sources[i], y));
        }
    }
    bool is_any_left = false;
    for (uint32_t i = 0; i < gaps.runs.count; i++) {
        uint32_t taker = takers[parts[i]];
        cells->runs.items[sources[i]].value = taker == CONTESTED ? NONE : taker;
        is_any_left |= taker == CONTESTED;
    }
    return is_any_left;
}

static void flood_gaps(Flood *flood) {
    const RunMap *cells = flood->cells;
    uint32_t pixels = 0;
    flood->offsets = NEW_RAW(flood->arena, uint32_t, cells->runs.count);
    for (uint32_t i = 0; i < cells->runs.count; i++) {
        Run run = cells->runs.items[i];
        flood->offsets[i] = pixels;
        pixels += run.value == NONE ? (uint32_t)(run.x1 - run.x0) : 0;
    }
    flood->owners = arena_nones(flood->arena, pixels);
    flood->costs = arena_nones(flood->arena, pixels);
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        for (uint32_t i = runmap_row(cells, y); i < runmap_row(cells, y + 1); i++) {
            if (cells->runs.items[i].value == NONE) {
                open_bids(flood, i, y);
            }
        }
    }
    while (flood->heap.count) {
        settle(flood, pop(flood));
    }
}

RunMap fragments_flood(Arena *arena, Arena *scratch, const RunMap *cells, const Point *centers) {
    RunMap open = runmap_copy(scratch, cells);
    Flood flood = {.arena = scratch, .cells = &open, .centers = centers};
    if (fill_easy_gaps(scratch, &open)) {
        flood_gaps(&flood);
    }
    RunMap whole = runmap_begin_like(arena, &open, open.runs.count + open.runs.count / 16);
    for (int32_t y = open.top; y < open.bottom; y++) {
        for (uint32_t i = runmap_row(&open, y); i < runmap_row(&open, y + 1); i++) {
            Run run = open.runs.items[i];
            if (run.value != NONE || !flood.owners) {
                runmap_add(arena, &whole, run.x0, run.x1, run.value);
                continue;
            }
            for (int32_t x = run.x0; x < run.x1; x++) {
                runmap_add(arena, &whole, x, x + 1, flood.owners[slot_of(&flood, i, x)]);
            }
        }
        runmap_end_row(&whole);
    }
    return whole;
}
