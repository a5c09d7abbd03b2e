#include "compile/cells/fragments.h"

#include "base/sort.h"

// 7 / 5 is close to the square root of two.
enum { SIDE_STEP = 5, CORNER_STEP = 7 };

bool fragments_clear(Arena *scratch, RunMap *cells, const Point *centers, uint32_t count) {
    const uint32_t *parts = runmap_parts(scratch, cells);
    uint32_t *home = NEW_RAW(scratch, uint32_t, count);
    for (uint32_t cell = 0; cell < count; cell++) {
        home[cell] = parts[runmap_find(cells, centers[cell])];
    }
    bool found = false;
    for (uint32_t i = 0; i < cells->runs.count; i++) {
        uint32_t cell = cells->runs.items[i].value;
        if (cell == NONE || parts[i] != home[cell]) {
            cells->runs.items[i].value = NONE;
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

// Most gaps touch one cell only, and need no flood.
typedef struct {
    const Run *runs;
    uint32_t *gaps;  // disjoint sets of runs
    uint32_t *taker; // of each gap, by its first run: NONE, a cell, or CONTESTED
} Gaps;

#define CONTESTED (NONE - 1)

static uint32_t sole_taker(uint32_t a, uint32_t b) {
    return a == NONE || b == NONE || a == b ? MIN(a, b) : CONTESTED;
}

static inline void note_gap_border(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    Gaps *gaps = context;
    uint32_t cell = MIN(gaps->runs[a].value, gaps->runs[b].value);
    if (cell == NONE) {
        a = sets_find(gaps->gaps, a);
        b = sets_find(gaps->gaps, b);
        gaps->taker[MIN(a, b)] = sole_taker(gaps->taker[a], gaps->taker[b]);
        sets_join(gaps->gaps, a, b);
    } else if (gaps->runs[a].value == NONE || gaps->runs[b].value == NONE) {
        uint32_t gap = sets_find(gaps->gaps, gaps->runs[a].value == NONE ? a : b);
        gaps->taker[gap] = sole_taker(gaps->taker[gap], cell);
    }
}

static RunMap without_easy_gaps(Arena *arena, const RunMap *cells) {
    Gaps gaps = {cells->runs.items, sets_create(arena, cells->runs.count),
                 arena_nones(arena, cells->runs.count)};
    runmap_touches(cells, note_gap_border, &gaps);
    RunMap copy = *cells;
    copy.runs.items = arena_copy(arena, cells->runs.items, cells->runs.count, sizeof(Run));
    for (uint32_t i = 0; i < copy.runs.count; i++) {
        if (copy.runs.items[i].value == NONE && gaps.taker[sets_find(gaps.gaps, i)] != CONTESTED) {
            copy.runs.items[i].value = gaps.taker[sets_find(gaps.gaps, i)];
        }
    }
    return copy;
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
    RunMap open = without_easy_gaps(scratch, cells);
    Flood flood = {.arena = scratch, .cells = &open, .centers = centers};
    flood_gaps(&flood);
    RunMap whole = runmap_begin_like(arena, &open, open.runs.count + open.runs.count / 16);
    for (int32_t y = open.top; y < open.bottom; y++) {
        for (uint32_t i = runmap_row(&open, y); i < runmap_row(&open, y + 1); i++) {
            Run run = open.runs.items[i];
            if (run.value != NONE) {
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
