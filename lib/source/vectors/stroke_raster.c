// Each segment is convex with its two round ends, so it has one span in a row.
#include "source/vectors/stroke_raster.h"

#include "base/sort.h"
#include "source/vectors/edges.h"

// Parts of a pixel, to which the ends of a segment are rounded.
enum { FINE = 256 };

// From here on, a band holds the middle of every pixel that its line runs through.
static const double THINNEST_BAND = 1.5;

typedef struct {
    int64_t x, y;
} StrokePoint;

typedef struct {
    Arena *scratch;
    Canvas canvas;
    double width;
    VEC(RowSpan) spans;
    uint32_t *latest; // of each row, 1 + the index of its last span. NULL while spans are few
} StrokeRaster;

// A wide line of many points covers each pixel over and over, so a span grows the last of its row.
static void add_span(StrokeRaster *raster, int64_t y, int64_t x0, int64_t x1) {
    x0 = MAX(x0, 0);
    x1 = MIN(x1, raster->canvas.width);
    if (y < 0 || y >= raster->canvas.height || x0 >= x1) {
        return;
    }
    if (!raster->latest && raster->spans.count > (uint32_t)raster->canvas.height) {
        raster->latest = NEW(raster->scratch, uint32_t, (size_t)raster->canvas.height);
    }
    RowSpan *last =
        raster->latest && raster->latest[y] ? &raster->spans.items[raster->latest[y] - 1] : NULL;
    if (last && x0 <= last->x1 && x1 >= last->x0) {
        last->x0 = MIN(last->x0, (int32_t)x0);
        last->x1 = MAX(last->x1, (int32_t)x1);
        return;
    }
    PUSH(raster->scratch, raster->spans, (RowSpan){(int32_t)y, (int32_t)x0, (int32_t)x1});
    if (raster->latest) {
        raster->latest[y] = raster->spans.count;
    }
}

// The segment is not level, and `top` is its upper end.
static int64_t x_at(StrokePoint top, StrokePoint bottom, int64_t y) {
    return top.x + round_div((y - top.y) * (bottom.x - top.x), bottom.y - top.y);
}

// Every pixel that it runs through. Two rows share the column where it passes between them.
static void add_hairline(StrokeRaster *raster, StrokePoint top, StrokePoint bottom) {
    int64_t from = top.x;
    for (int64_t y = floor_div(top.y, FINE); y <= floor_div(bottom.y, FINE); y++) {
        int64_t to = (y + 1) * FINE > bottom.y ? bottom.x : x_at(top, bottom, (y + 1) * FINE);
        add_span(raster, y, floor_div(MIN(from, to), FINE), floor_div(MAX(from, to), FINE) + 1);
        from = to;
    }
}

// The first pixel whose middle is at or past `at`.
static int64_t first_middle(int64_t at) {
    return floor_div(at + FINE / 2 - 1, FINE);
}

static void add_band(StrokeRaster *raster, StrokePoint top, StrokePoint bottom) {
    int64_t radius = (int64_t)(raster->width * FINE / 2);
    int64_t dx = bottom.x - top.x;
    int64_t dy = bottom.y - top.y;
    int64_t length = MAX(floor_sqrt(dx * dx + dy * dy), 1);
    StrokePoint aside = {round_div(dy * radius, length), round_div(-dx * radius, length)};
    for (int64_t row = first_middle(top.y - radius); row < first_middle(bottom.y + radius); row++) {
        int64_t y = row * FINE + FINE / 2;
        int64_t west = INT32_MAX;
        int64_t east = INT32_MIN;
        for (int64_t side = -1; side <= 1; side += 2) {
            StrokePoint end = side < 0 ? top : bottom;
            int64_t room = radius * radius - (y - end.y) * (y - end.y);
            if (room >= 0) {
                int64_t half = floor_sqrt(room);
                west = MIN(west, end.x - half);
                east = MAX(east, end.x + half);
            }
            int64_t along = y - side * aside.y;
            if (dy && along >= top.y && along <= bottom.y) {
                int64_t x = x_at(top, bottom, along) + side * aside.x;
                west = MIN(west, x);
                east = MAX(east, x);
            }
        }
        add_span(raster, row, first_middle(west), first_middle(east));
    }
}

static StrokePoint fine_along(Position from, Position to, double part) {
    Position at =
        part == 1 ? to
                  : (Position){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
    return (StrokePoint){floor_within(at.x * FINE, 1e8), floor_within(at.y * FINE, 1e8)};
}

static void add_segment(void *context, Position from, Position to) {
    StrokeRaster *raster = context;
    double first;
    double last;
    if (!edges_clip(raster->canvas, raster->width, from, to, &first, &last)) {
        return;
    }
    StrokePoint a = fine_along(from, to, first);
    StrokePoint b = fine_along(from, to, last);
    (raster->width < THINNEST_BAND ? add_hairline : add_band)(raster, a.y <= b.y ? a : b,
                                                              a.y <= b.y ? b : a);
}

static RowSpans join_spans(Arena *arena, const StrokeRaster *raster) {
    uint32_t count = raster->spans.count;
    uint64_t *starts = NEW_RAW(raster->scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        starts[i] = point_number((Point){raster->spans.items[i].x0, raster->spans.items[i].y});
    }
    RowSpan *spans = sort_items(raster->scratch, raster->spans.items, sizeof *spans, starts, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept && spans[kept - 1].y == spans[i].y && spans[kept - 1].x1 >= spans[i].x0) {
            spans[kept - 1].x1 = MAX(spans[kept - 1].x1, spans[i].x1);
        } else {
            spans[kept++] = spans[i];
        }
    }
    return (RowSpans){arena_copy(arena, spans, kept, sizeof *spans), kept};
}

RowSpans stroke_raster(Arena *arena, Arena *scratch, const Viewport *viewport, Shape lines,
                       double width, RowSpans filled) {
    StrokeRaster raster = {scratch, viewport->canvas, .width = width};
    FOR_EACH (span, filled) {
        PUSH(scratch, raster.spans, *span);
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        edges_walk(viewport, lines.rings[i], false, width / 2, add_segment, &raster);
    }
    return join_spans(arena, &raster);
}
