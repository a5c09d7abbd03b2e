// A raster kept as runs of equal pixels. A map has about a hundredth as many runs as pixels.
#pragma once

#include "base/geometry.h"

// The pixels x0 to x1 - 1 of one row.
typedef struct {
    int32_t x0, x1;
    uint32_t value;
} Run;

// The rows `top` to `bottom` - 1 of a canvas. Each row's runs go from west to east. In a full map
// they cover every pixel; the map of a shape has gaps.
typedef struct {
    Canvas canvas;
    int32_t top, bottom;
    uint32_t *row_start; // of each row's runs, and of the end
    VEC(Run) runs;
} RunMap;

// An empty map with room for `rows` rows from `top` down. Fill it with runmap_add() and
// runmap_end_row(). `expected_runs` only saves regrowing.
RunMap runmap_begin(Arena *arena, Canvas canvas, int32_t top, int32_t rows, uint32_t expected_runs);

// The same, with room for the rows of `model`.
RunMap runmap_begin_like(Arena *arena, const RunMap *model, uint32_t expected_runs);

// The pixels of a box, all with one value.
RunMap runmap_of_box(Arena *arena, Canvas canvas, Box box, uint32_t value);

// Where the runs of row `y` start in `runs.items`. They end where those of y + 1 start.
static inline uint32_t runmap_row(const RunMap *map, int32_t y) {
    return map->row_start[y - map->top];
}

#define FOR_RUNS(run, map, y)                                                 \
    for (const Run *(run) = (map)->runs.items + runmap_row(map, y),           \
                   *run##_end = (map)->runs.items + runmap_row(map, (y) + 1); \
         (run) < run##_end; (run)++)

#define FOR_ALL_RUNS(run, y, map)                             \
    for (int32_t(y) = (map)->top; (y) < (map)->bottom; (y)++) \
        FOR_RUNS (run, map, y)

// Adds a run to the open row, as part of the one before it if they touch and are equal.
static inline void runmap_add(Arena *arena, RunMap *map, int32_t x0, int32_t x1, uint32_t value) {
    if (map->runs.count > runmap_row(map, map->bottom)) {
        Run *last = &map->runs.items[map->runs.count - 1];
        if (last->value == value && last->x1 == x0) {
            last->x1 = x1;
            return;
        }
    }
    PUSH(arena, map->runs, (Run){x0, x1, value});
}

static inline void runmap_end_row(RunMap *map) {
    map->row_start[++map->bottom - map->top] = map->runs.count;
}

// The index of the run that holds `point`, or NONE. Any point may be asked for.
uint32_t runmap_find(const RunMap *map, Point point);

// The value at `point`, or NONE.
uint32_t runmap_at(const RunMap *map, Point point);

// The pixels x0 to x1 - 1 of a row, which the run `a` of one map and `b` of another have in common.
typedef struct {
    int32_t x0, x1;
    const Run *a, *b, *a_end, *b_end;
} Overlap;

// For FOR_OVERLAPS.
Overlap overlap_begin(const RunMap *a, const RunMap *b, int32_t y);

static inline bool overlap_next(Overlap *at) {
    while (at->a < at->a_end && at->b < at->b_end) {
        int32_t start = MAX(MAX(at->a->x0, at->b->x0), at->x1);
        int32_t end = MIN(at->a->x1, at->b->x1);
        if (start < end) {
            at->x0 = start;
            at->x1 = end;
            return true;
        }
        int32_t lead = at->a->x1 - at->b->x1;
        at->a += lead <= 0;
        at->b += lead >= 0;
    }
    return false;
}

// Goes along row `y` of `a`, through what it has in common with `b`, which need not have that row.
#define FOR_OVERLAPS(overlap, a, b, y) \
    for (Overlap(overlap) = overlap_begin(a, b, y); overlap_next(&(overlap));)

// How many pixels have the value `a` in one map and `b` in another.
typedef struct {
    uint32_t a, b;
    int64_t pixels;
} ValuePair;

typedef VEC(ValuePair) ValuePairs;

// Every pair that occurs, by its first pixel. NONE counts as a value. Pairs for which `same[a]` is
// `b` are left out, unless `same` is NULL.
ValuePairs runmap_pairs(Arena *arena, const RunMap *a, const RunMap *b, const uint32_t *same);

// For a memo's keys.
uint64_t runmap_hash(const RunMap *map, uint64_t seed);

// Only the runs whose values are below `count`, and wanted.
RunMap runmap_pick(Arena *arena, const RunMap *map, const bool *wanted, uint32_t count);

// A copy with no room to spare.
RunMap runmap_copy(Arena *arena, const RunMap *map);

// The pixels of `map`, with the values of `stamp` wherever that has them too.
RunMap runmap_stamp(Arena *arena, const RunMap *map, const RunMap *stamp);

// Calls `visit` for every two runs that share a pixel side, across the seam too, with the number
// of sides that they share. It is inline so that `visit` can be.
static inline void
runmap_touches(const RunMap *map,
               void (*visit)(void *context, uint32_t a, uint32_t b, int32_t sides), void *context) {
    const Run *runs = map->runs.items;
    for (int32_t y = map->top; y < map->bottom; y++) {
        uint32_t start = runmap_row(map, y);
        uint32_t end = runmap_row(map, y + 1);
        for (uint32_t i = start + 1; i < end; i++) {
            if (runs[i - 1].x1 == runs[i].x0) {
                visit(context, i - 1, i, 1);
            }
        }
        if (map->canvas.wrap && end - start > 1 && runs[start].x0 == 0 &&
            runs[end - 1].x1 == map->canvas.width) {
            visit(context, start, end - 1, 1);
        }
        uint32_t above = y > map->top ? runmap_row(map, y - 1) : start;
        for (uint32_t here = start; above < start && here < end;) {
            int32_t sides = MIN(runs[above].x1, runs[here].x1) - MAX(runs[above].x0, runs[here].x0);
            if (sides > 0) {
                visit(context, above, here, sides);
            }
            int32_t lead = runs[above].x1 - runs[here].x1;
            above += lead <= 0;
            here += lead >= 0;
        }
    }
}

// For each run, the first run of its part: the pixels of one value that are joined by their sides.
uint32_t *runmap_parts(Arena *arena, const RunMap *map);

typedef struct {
    uint32_t run; // NONE if nothing was found
    Point point;
    int64_t distance2;
} Nearest;

// The pixel nearest to `from` within `radius`, among the runs whose value `accept` allows.
// Of equally near ones, the first in reading order.
Nearest runmap_nearest(const RunMap *map, Point from, int64_t radius,
                       bool (*accept)(const void *context, uint32_t value), const void *context);
