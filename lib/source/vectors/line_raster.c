#include "source/vectors/line_raster.h"

#include "base/sort.h"
#include "source/text/names.h"
#include "source/vectors/edges.h"
#include "source/vectors/feature_set.h"

#include <stdlib.h>

// A river's size depends on its own rank alone, so adding one changes no other.
enum { LARGEST = 255, SMALLEST = 15, SIZE_PER_RANK = 20 };

typedef struct {
    Ring line;
    bool closed;
    uint32_t value;
    const char *name;
} Polyline;

typedef struct {
    Arena *arena, *scratch;
    FeatureSet set;
    const RiverSource *rivers; // NULL for borders
    Properties properties;
    VEC(Polyline) strokes;
    Bounds extent;
    uint32_t skipped; // features with nothing to draw
    Where first_skipped;
    Viewport viewport;
    const Polyline *stroke; // that is being drawn
    RiverLines stretches;   // of that one, if it is a river
    RiverLines lines;       // of those before it
    VEC(uint64_t) dots;     // row, column and value, in 16 bits each
} LineRaster;

static uint32_t river_size(LineRaster *raster, const Feature *feature) {
    double rank = 0;
    if (!raster->rivers->rank) {
        return LARGEST;
    }
    if (!properties_number(&raster->properties, feature, raster->rivers->rank, &rank)) {
        return SMALLEST;
    }
    double size =
        raster->rivers->invert ? SMALLEST + rank * SIZE_PER_RANK : LARGEST - rank * SIZE_PER_RANK;
    return (uint32_t)MIN(MAX(size, SMALLEST), LARGEST);
}

static const char *river_name(LineRaster *raster, const Feature *feature) {
    const RiverSource *rivers = raster->rivers;
    const Property *property = feature_property(feature, rivers->name);
    if (!rivers->is_name_stated && (!property || property->type != JSON_STRING)) {
        return NULL;
    }
    return name_clean(raster->arena, properties_text(&raster->properties, feature, rivers->name));
}

static void keep_polylines(LineRaster *raster, Shape shape, Polyline stroke) {
    for (uint32_t i = 0; i < shape.count; i++) {
        Ring line = shape.rings[i];
        line.positions = arena_copy(raster->scratch, line.positions, line.count, sizeof(Position));
        raster->extent = extent_with_ring(raster->extent, line);
        stroke.line = line;
        PUSH(raster->scratch, raster->strokes, stroke);
    }
}

static void add_feature(void *context, const Feature *feature) {
    LineRaster *raster = context;
    uint32_t before = raster->strokes.count;
    if (raster->rivers) {
        Polyline river = {.value = river_size(raster, feature)};
        river.name = river_name(raster, feature);
        keep_polylines(raster, feature->lines, river);
    } else {
        keep_polylines(raster, feature->lines, (Polyline){.value = 1});
        keep_polylines(raster, feature->shape, (Polyline){.closed = true, .value = 1});
    }
    if (raster->strokes.count == before && (feature->shape.count || feature->points.count)) {
        raster->first_skipped = raster->skipped++ ? raster->first_skipped : feature->where;
    }
}

static int32_t pixel_along(double from, double to, double part, int32_t side) {
    double at = part == 1 ? to : from + (to - from) * part;
    return at < 0 ? -1 : (int32_t)MIN(at, side);
}

static int32_t pixel_between(int32_t start, int64_t length, int64_t step, int64_t steps) {
    return step ? start + (int32_t)round_div(length * step, steps) : start;
}

static void draw_segment(void *context, Position from, Position to) {
    LineRaster *raster = context;
    Canvas canvas = raster->viewport.canvas;
    double first;
    double last;
    if (!edges_clip(canvas, 1, from, to, &first, &last)) {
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
        uint64_t dot = (uint64_t)point.y << 32 | (uint64_t)point.x << 16 | raster->stroke->value;
        if (canvas_holds(canvas, point) &&
            (raster->dots.count == 0 || raster->dots.items[raster->dots.count - 1] != dot)) {
            PUSH(raster->scratch, raster->dots, dot);
        }
    }
}

static Point river_point(Canvas canvas, Position from, Position to, double part) {
    int32_t x = pixel_along(from.x * RIVER_UNIT + 0.5, to.x * RIVER_UNIT + 0.5, part,
                            canvas.width * RIVER_UNIT);
    int32_t y = pixel_along(from.y * RIVER_UNIT + 0.5, to.y * RIVER_UNIT + 0.5, part,
                            canvas.height * RIVER_UNIT);
    return (Point){MAX(x, 0), MAX(y, 0)};
}

// A segment comes once for each turn round the globe, so any of the latest stretches may go on.
static RiverLine *stretch_from(LineRaster *raster, Point point, bool enters_map) {
    enum { TURNS = 3 };
    RiverLines *stretches = &raster->stretches;
    for (uint32_t back = 1; !enters_map && back <= MIN(stretches->count, TURNS); back++) {
        RiverLine *stretch = &stretches->items[stretches->count - back];
        if (point_equal(stretch->points.items[stretch->points.count - 1], point)) {
            return stretch;
        }
    }
    RiverLine fresh = {raster->stroke->name, (uint8_t)raster->stroke->value, .width = 1};
    river_line_add(raster->scratch, &fresh, point);
    PUSH(raster->scratch, *stretches, fresh);
    return &stretches->items[stretches->count - 1];
}

static void draw_river_segment(void *context, Position from, Position to) {
    LineRaster *raster = context;
    Canvas canvas = raster->viewport.canvas;
    draw_segment(raster, from, to);
    double first;
    double last;
    if (edges_clip(canvas, 0, from, to, &first, &last)) {
        RiverLine *stretch = stretch_from(raster, river_point(canvas, from, to, first), first > 0);
        river_line_add(raster->scratch, stretch, river_point(canvas, from, to, last));
    }
}

static void draw_stroke(LineRaster *raster, const Polyline *stroke) {
    raster->stroke = stroke;
    raster->stretches.count = 0;
    edges_walk(&raster->viewport, stroke->line, stroke->closed, 0,
               raster->rivers ? draw_river_segment : draw_segment, raster);
    FOR_EACH (stretch, raster->stretches) {
        PUSH(raster->arena, raster->lines, river_line_copy(raster->arena, *stretch));
    }
}

static RunMap join_dots(const LineRaster *raster) {
    Arena *arena = raster->arena;
    Canvas canvas = raster->viewport.canvas;
    const uint64_t *dots = raster->dots.items;
    uint32_t count = raster->dots.count;
    const uint32_t *order = sort_by_key(raster->scratch, dots, count);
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

static void report_gaps(const LineRaster *raster, Diagnostics *diags) {
    if (raster->skipped) {
        diag_warning(diags, DIAG_NOT_LINES, raster->first_skipped,
                     "%u feature%s without lines %s ignored, the first here", raster->skipped,
                     plural(raster->skipped), raster->skipped == 1 ? "is" : "are");
        diag_hint(diags, "draw each as a LineString");
    } else if (raster->strokes.count == 0) {
        diag_warning(diags, DIAG_EMPTY_LAYER, raster->set.wanted_by, "%s has no lines",
                     raster->properties.path);
        diag_hint(diags, "export it again with its lines, or remove it from the map file");
    }
}

static RunMap draw_file(LineRaster *raster, const MapFile *map, Canvas canvas, Diagnostics *diags) {
    raster->extent = NO_EXTENT;
    bool sound = feature_set_read(raster->scratch, raster->set, &raster->properties, add_feature,
                                  raster, diags);
    diag_append_capped(&raster->properties.faults, raster->properties.path, "faults", diags);
    if (!sound || canvas.width == 0) {
        return (RunMap){0};
    }
    if (raster->rivers && raster->strokes.count) {
        properties_require(&raster->properties, raster->rivers->rank, diags);
        properties_require(&raster->properties,
                           raster->rivers->is_name_stated ? raster->rivers->name : NULL, diags);
    }
    report_gaps(raster, diags);
    raster->viewport = viewport_create(map, canvas, raster->extent);
    edges_prepare(raster->scratch, map, &raster->viewport);
    FOR_EACH (stroke, raster->strokes) {
        draw_stroke(raster, stroke);
    }
    viewport_check_extent(&raster->viewport, raster->extent, raster->dots.count > 0, "lines",
                          raster->properties.path, raster->set.wanted_by, diags);
    return join_dots(raster);
}

RunMap line_raster_rivers(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                          RiverLines *lines, Diagnostics *diags) {
    LineRaster raster = {arena,
                         scratch,
                         {&map->rivers.path, 1, map->rivers.filter, .wanted_by = map->rivers.where},
                         .rivers = &map->rivers};
    RunMap drawn = draw_file(&raster, map, canvas, diags);
    *lines = raster.lines;
    return drawn;
}

RunMap line_raster_borders(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                           Canvas canvas, Diagnostics *diags) {
    LineRaster raster = {arena, scratch, .set = feature_set_of_layer(layer)};
    return draw_file(&raster, map, canvas, diags);
}
