#include "source/vectors/strokes.h"

#include "base/sort.h"
#include "source/text/capped_diags.h"
#include "source/vectors/antimeridian.h"
#include "source/vectors/projection.h"
#include "source/vectors/properties.h"

#include <stdlib.h>

// A river's size depends on its own rank alone, so adding one changes no other.
enum { LARGEST = 255, SMALLEST = 15, SIZE_PER_RANK = 20 };

typedef struct {
    Ring line;
    bool closed;
    uint32_t value;
} Stroke;

typedef struct {
    Arena *scratch;
    const char *path;
    Where where;
    const RiverSource *rivers; // NULL for borders
    Properties properties;
    VEC(Stroke) strokes;
    Bounds extent;
    uint32_t skipped; // features with nothing to draw
    Where first_skipped;
    View view;
    VEC(uint64_t) dots; // row, column and value, in 16 bits each
} Pen;

static uint32_t river_size(Pen *pen, const Feature *feature) {
    double rank = 0;
    if (!pen->rivers->rank) {
        return LARGEST;
    }
    if (!properties_number(&pen->properties, feature, pen->rivers->rank, &rank)) {
        return SMALLEST;
    }
    double size =
        pen->rivers->invert ? SMALLEST + rank * SIZE_PER_RANK : LARGEST - rank * SIZE_PER_RANK;
    return (uint32_t)MIN(MAX(size, SMALLEST), LARGEST);
}

static void keep_strokes(Pen *pen, Shape shape, bool closed, uint32_t value) {
    for (uint32_t i = 0; i < shape.count; i++) {
        Ring line = shape.rings[i];
        line.positions = arena_copy(pen->scratch, line.positions, line.count, sizeof(Position));
        pen->extent = extent_with_ring(pen->extent, line);
        PUSH(pen->scratch, pen->strokes, (Stroke){line, closed, value});
    }
}

static void add_feature(void *context, const Feature *feature) {
    Pen *pen = context;
    uint32_t before = pen->strokes.count;
    properties_note(&pen->properties, feature);
    keep_strokes(pen, feature->lines, false, pen->rivers ? river_size(pen, feature) : 1);
    if (!pen->rivers) {
        keep_strokes(pen, feature->shape, true, 1);
    }
    if (pen->strokes.count == before && (feature->shape.count || feature->points.count)) {
        pen->first_skipped = pen->skipped++ ? pen->first_skipped : feature->where;
    }
}

// Narrows the part of a segment, from 0 to 1, to where one coordinate is within a pixel of the map.
static void clip(double from, double to, int32_t side, double *first, double *last) {
    if (from == to) {
        *last = from < -1 || from > side + 1 ? -1 : *last;
        return;
    }
    double enters = (-1 - from) / (to - from);
    double leaves = (side + 1 - from) / (to - from);
    *first = MAX(*first, MIN(enters, leaves));
    *last = MIN(*last, MAX(enters, leaves));
}

static int32_t pixel_along(double from, double to, double part, int32_t side) {
    double at = part == 1 ? to : from + (to - from) * part;
    return at < 0 ? -1 : (int32_t)MIN(at, side);
}

static int32_t pixel_between(int32_t start, int64_t length, int64_t step, int64_t steps) {
    return step ? start + (int32_t)round_div(length * step, steps) : start;
}

static void draw_segment(Pen *pen, Position from, Position to, uint32_t value) {
    Canvas canvas = pen->view.canvas;
    double first = 0;
    double last = 1;
    clip(from.x, to.x, canvas.width, &first, &last);
    clip(from.y, to.y, canvas.height, &first, &last);
    if (first > last) {
        return;
    }
    Point ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = (Point){pixel_along(from.x, to.x, i ? last : first, canvas.width),
                          pixel_along(from.y, to.y, i ? last : first, canvas.height)};
    }
    int64_t dx = ends[1].x - ends[0].x;
    int64_t dy = ends[1].y - ends[0].y;
    int64_t steps = MAX(llabs(dx), llabs(dy));
    for (int64_t step = 0; step <= steps; step++) {
        Point point = {pixel_between(ends[0].x, dx, step, steps),
                       pixel_between(ends[0].y, dy, step, steps)};
        uint64_t dot = (uint64_t)point.y << 32 | (uint64_t)point.x << 16 | value;
        if (canvas_holds(canvas, point) &&
            (pen->dots.count == 0 || pen->dots.items[pen->dots.count - 1] != dot)) {
            PUSH(pen->scratch, pen->dots, dot);
        }
    }
}

// Draws the stroke wherever it shows.
static void draw_stroke(Pen *pen, Stroke stroke) {
    const View *view = &pen->view;
    double span = view->bounds.east - view->bounds.west;
    bool overhangs = view->canvas.wrap &&
                     extent_meets(extent_with_ring(NO_EXTENT, stroke.line), 0, view->bounds);
    double period = overhangs ? span : view->degrees ? FULL_TURN : 0;
    int turns = period > 0 ? 1 : 0;
    for (uint32_t i = 0; i + !stroke.closed < stroke.line.count; i++) {
        Position from = stroke.line.positions[i];
        Position to = stroke.line.positions[(i + 1) % stroke.line.count];
        to.x += view->degrees ? antimeridian_line_shift(from.x, to.x) : 0;
        for (int turn = -turns; turn <= turns; turn++) {
            if (MAX(from.x, to.x) + turn * period >= view->bounds.west &&
                MIN(from.x, to.x) + turn * period <= view->bounds.east) {
                draw_segment(pen, view_project(view, from, turn * period),
                             view_project(view, to, turn * period), stroke.value);
            }
        }
    }
}

static RunMap join_dots(Arena *arena, const Pen *pen) {
    Canvas canvas = pen->view.canvas;
    const uint64_t *dots = pen->dots.items;
    uint32_t count = pen->dots.count;
    const uint32_t *order = sort_by_key(pen->scratch, dots, count);
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height, 2 * count + (uint32_t)canvas.height);
    for (uint32_t i = 0; map.bottom < canvas.height; runmap_end_row(&map)) {
        int32_t done = 0;
        for (; i < count && (int32_t)(dots[order[i]] >> 32) == map.bottom; i++) {
            uint64_t dot = dots[order[i]];
            int32_t x = (int32_t)(dot >> 16 & 0xffff);
            if (i + 1 < count && dots[order[i + 1]] >> 16 == dot >> 16) {
                continue;
            }
            if (done < x) {
                runmap_add(arena, &map, done, x, 0);
            }
            runmap_add(arena, &map, x, x + 1, dot & 0xffff);
            done = x + 1;
        }
        if (done < canvas.width) {
            runmap_add(arena, &map, done, canvas.width, 0);
        }
    }
    return map;
}

static void report_gaps(const Pen *pen, Diagnostics *diags) {
    if (pen->skipped) {
        diag_warning(diags, "not-lines", pen->first_skipped,
                     "%u feature%s without lines %s ignored, the first here", pen->skipped,
                     plural(pen->skipped), pen->skipped == 1 ? "is" : "are");
        diag_hint(diags, "draw each as a LineString");
    } else if (pen->strokes.count == 0) {
        diag_warning(diags, "empty-layer", pen->where, "%s has no lines", pen->path);
        diag_hint(diags, "export it again with its lines, or remove it from the map file");
    }
}

static RunMap draw_file(Arena *arena, Pen *pen, const MapFile *map, Canvas canvas,
                        Diagnostics *diags) {
    pen->extent = NO_EXTENT;
    pen->properties = properties_begin(pen->scratch, pen->path, pen->where);
    bool sound = geojson_read(pen->scratch, pen->path, pen->where, add_feature, pen, diags);
    diag_append_capped(&pen->properties.faults, pen->path, "faults", diags);
    if (!sound || canvas.width == 0) {
        return (RunMap){0};
    }
    if (pen->rivers && pen->strokes.count) {
        properties_require(&pen->properties, pen->rivers->rank, diags);
    }
    report_gaps(pen, diags);
    pen->view = view_create(map, canvas, pen->extent);
    for (uint32_t i = 0; i < pen->strokes.count; i++) {
        draw_stroke(pen, pen->strokes.items[i]);
    }
    view_check_extent(&pen->view, pen->extent, pen->dots.count > 0, "lines", pen->path, pen->where,
                      diags);
    return join_dots(arena, pen);
}

RunMap strokes_of_rivers(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                         Diagnostics *diags) {
    Pen pen = {scratch, map->rivers.path, map->rivers.where, .rivers = &map->rivers};
    return draw_file(arena, &pen, map, canvas, diags);
}

RunMap strokes_of_borders(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                          Canvas canvas, Diagnostics *diags) {
    Pen pen = {scratch, layer->path, .where = layer->where};
    return draw_file(arena, &pen, map, canvas, diags);
}
