// Each edge leaves a mark where it crosses the middle of a row. Sorting the marks and counting
// along them turns rings into polygons, and polygons into a shape.
#include "source/vectors/polygon_raster.h"

#include "source/vectors/antimeridian.h"

#include <stdlib.h>

enum { LONGEST_INSERTION_SORT = 24 };

// Row, then the first pixel east of the crossing, then a bit that is set where a span ends.
typedef uint64_t EdgeMark;

typedef struct {
    Arena *arena;
    const Viewport *viewport;
    RingStore store;
    VEC(EdgeMark) marks;
} PolygonRaster;

static EdgeMark mark_at(int32_t x, int32_t y) {
    return (EdgeMark)y << 32 | (EdgeMark)x << 1;
}

static int32_t mark_x(EdgeMark mark) {
    return (int32_t)((uint32_t)mark >> 1);
}

static int32_t mark_y(EdgeMark mark) {
    return (int32_t)(mark >> 32);
}

static int compare_marks(const void *a, const void *b) {
    return COMPARE(*(const EdgeMark *)a, *(const EdgeMark *)b);
}

static void sort_row(EdgeMark *marks, uint32_t count) {
    if (count > LONGEST_INSERTION_SORT) {
        qsort(marks, count, sizeof *marks, compare_marks);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        EdgeMark mark = marks[i];
        uint32_t at = i;
        for (; at > 0 && marks[at - 1] > mark; at--) {
            marks[at] = marks[at - 1];
        }
        marks[at] = mark;
    }
}

static const EdgeMark *sorted_copy(Arena *arena, const EdgeMark *marks, uint32_t count) {
    int32_t top = mark_y(marks[0]);
    int32_t last = top;
    for (uint32_t i = 1; i < count; i++) {
        top = MIN(top, mark_y(marks[i]));
        last = MAX(last, mark_y(marks[i]));
    }
    uint32_t *next = NEW(arena, uint32_t, (size_t)(last - top) + 2);
    for (uint32_t i = 0; i < count; i++) {
        next[mark_y(marks[i]) - top + 1]++;
    }
    for (int32_t row = 0; row <= last - top; row++) {
        next[row + 1] += next[row];
    }
    EdgeMark *sorted = NEW_RAW(arena, EdgeMark, count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[next[mark_y(marks[i]) - top]++] = marks[i];
    }
    for (int32_t row = 0; row <= last - top; row++) {
        uint32_t start = row ? next[row - 1] : 0;
        sort_row(sorted + start, next[row] - start);
    }
    return sorted;
}

typedef enum { FILL_EVEN_ODD, FILL_UNION } FillRule;

// Replaces the marks from `first` on with the starts and ends of the spans that they enclose.
static void settle(PolygonRaster *raster, uint32_t first, FillRule rule) {
    uint32_t count = raster->marks.count - first;
    if (count == 0) {
        return;
    }
    const EdgeMark *sorted = sorted_copy(raster->arena, raster->marks.items + first, count);
    raster->marks.count = first;
    int64_t depth = 0;
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        depth += sorted[i] & 1 ? -1 : 1;
        bool last_here = i + 1 == count || sorted[i + 1] >> 1 != sorted[i] >> 1;
        if (last_here && inside != (rule == FILL_UNION ? depth > 0 : depth % 2 != 0)) {
            raster->marks.items[raster->marks.count++] = (sorted[i] & ~(EdgeMark)1) | inside;
            inside = !inside;
        }
    }
}

// The first of `limit` pixels whose middle is at or past `at`, or `limit`.
static inline int32_t first_middle(double at, int32_t limit) {
    at = at > 0 ? at : 0;
    at = at < limit ? at : limit;
    int32_t pixel = (int32_t)at;
    return pixel + (at > pixel + 0.5);
}

// Where a copy of the ring is to lie. `copy` tells apart the polygons that are kept of the one in
// hand.
static Position *place_copy(PolygonRaster *raster, Ring ring, uint32_t copy, bool is_last) {
    RingStore store = raster->store;
    if (!store.shapes) {
        return NEW_RAW(raster->arena, Position, ring.count);
    }
    Position *points =
        is_last ? (Position *)ring.positions : NEW_RAW(store.arena, Position, ring.count);
    PUSH(store.arena, store.shapes->rings,
         (FineRing){points, ring.count, store.shapes->polygons + copy, store.row, ring.is_hole});
    return points;
}

// Always from the top, so that two shapes round their common edge alike.
static inline void mark_edge(PolygonRaster *raster, Position top, Position bottom, int32_t y,
                             int32_t end) {
    for (; y < end; y++) {
        double x = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
        PUSH(raster->arena, raster->marks,
             mark_at(first_middle(x, raster->viewport->canvas.width), y));
    }
}

// Most edges cross no middle, and at random, so the others are picked out without a branch.
static void trace(PolygonRaster *raster, const Position *points, uint32_t count) {
    enum { BATCH = 256 };
    int32_t height = raster->viewport->canvas.height;
    int32_t rows[1 + BATCH];
    rows[BATCH] = first_middle(points[count - 1].y, height);
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t crossing[BATCH];
        uint32_t found = 0;
        rows[0] = rows[BATCH];
        for (uint32_t i = 0; i < MIN(count - first, BATCH); i++) {
            rows[i + 1] = first_middle(points[first + i].y, height);
            crossing[found] = i;
            found += rows[i] != rows[i + 1];
        }
        for (const uint32_t *edge = crossing; edge < crossing + found; edge++) {
            uint32_t to = first + *edge;
            uint32_t ends[] = {(to ? to : count) - 1, to};
            bool rises = rows[*edge] > rows[*edge + 1];
            mark_edge(raster, points[ends[rises]], points[ends[!rises]], rows[*edge + rises],
                      rows[*edge + !rises]);
        }
    }
}

// Only the copies of a ring that is wider than the period can overlap.
static bool copies_overlap(Bounds extent, double period) {
    return period > 0 && extent.east - extent.west >= period;
}

// Adds the ring wherever it shows. With `keeps_apart`, each copy is kept as of a polygon of its
// own.
static void add_ring(PolygonRaster *raster, Ring ring, Bounds extent, double period,
                     bool keeps_apart) {
    Bounds bounds = raster->viewport->bounds;
    bool overlaps = copies_overlap(extent, period);
    uint32_t first = raster->marks.count;
    int turns = period > 0 ? MAX_TURNS : 0;
    for (int turn = -turns; turn <= turns; turn++) {
        uint32_t start = raster->marks.count;
        if (extent_meets(extent, turn * period, bounds)) {
            // The turns that show follow each other.
            bool is_last = turn == turns || !extent_meets(extent, (turn + 1) * period, bounds);
            Position *points =
                place_copy(raster, ring, keeps_apart ? (uint32_t)(turn + turns) : 0, is_last);
            viewport_project_ring(raster->viewport, ring, turn * period, points);
            trace(raster, points, ring.count);
        }
        if (overlaps) {
            settle(raster, start, FILL_EVEN_ODD);
        }
    }
    if (overlaps) {
        settle(raster, first, FILL_UNION);
    }
}

// How far apart the copies of a polygon lie, or 0 if it has none.
static double period_of(const Viewport *viewport, Bounds outer) {
    if (viewport->canvas.wrap && extent_meets(outer, 0, viewport->bounds)) {
        return viewport->bounds.east - viewport->bounds.west;
    }
    return viewport->degrees ? FULL_TURN : 0;
}

RowSpans polygon_raster_keeping(Arena *arena, Arena *scratch, const Viewport *viewport, Shape shape,
                                RingStore store) {
    PolygonRaster raster = {scratch, viewport, .store = store};
    uint32_t polygons = 0;
    for (uint32_t i = 0; i < shape.count; polygons++) {
        uint32_t first = raster.marks.count;
        Bounds outer = extent_with_ring(NO_EXTENT, shape.rings[i]);
        double period = period_of(viewport, outer);
        // Copies that overlap would cancel out as one polygon.
        bool keeps_apart = copies_overlap(outer, period);
        add_ring(&raster, shape.rings[i], outer, period, keeps_apart);
        while (++i < shape.count && shape.rings[i].is_hole) {
            add_ring(&raster, shape.rings[i], extent_with_ring(NO_EXTENT, shape.rings[i]), period,
                     keeps_apart);
        }
        settle(&raster, first, FILL_EVEN_ODD);
        if (store.shapes) {
            store.shapes->polygons += keeps_apart ? 1 + 2 * MAX_TURNS : 1;
        }
    }
    if (polygons > 1) {
        settle(&raster, 0, FILL_UNION);
    }
    uint32_t count = raster.marks.count / 2;
    RowSpan *spans = NEW_RAW(arena, RowSpan, count);
    for (uint32_t i = 0; i < count; i++) {
        const EdgeMark *ends = &raster.marks.items[2 * i];
        spans[i] = (RowSpan){mark_y(ends[0]), mark_x(ends[0]), mark_x(ends[1])};
    }
    return (RowSpans){spans, count};
}

RowSpans polygon_raster(Arena *arena, Arena *scratch, const Viewport *viewport, Shape shape) {
    return polygon_raster_keeping(arena, scratch, viewport, shape, (RingStore){0});
}
