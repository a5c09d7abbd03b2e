// Each stretch of ground, sea or lake along a row of the picture is a rectangle.
#include "source/layers/picture_shapes.h"

enum { TURN = 360 };

typedef struct {
    Arena *arena;
    Canvas canvas;
    double west, step, turn; // on the canvas: the picture's edge, its pixel, and once round
    double top, bottom;      // of the row in hand
    FineShapes shapes;
} PictureTracer;

static void add_stretch(PictureTracer *tracer, Run run) {
    int turns = tracer->turn > 0;
    for (int turn = -turns; turn <= turns; turn++) {
        double west = tracer->west + turn * tracer->turn + run.x0 * tracer->step;
        double east = tracer->west + turn * tracer->turn + run.x1 * tracer->step;
        if (east > 0 && west < tracer->canvas.width) {
            const Position corners[] = {{west, tracer->top},
                                        {east, tracer->top},
                                        {east, tracer->bottom},
                                        {west, tracer->bottom}};
            PUSH(tracer->arena, tracer->shapes.rings,
                 (FineRing){arena_copy(tracer->arena, corners, COUNT_OF(corners), sizeof *corners),
                            COUNT_OF(corners), tracer->shapes.polygons, .row = run.value});
            tracer->shapes.polygons++;
        }
    }
}

static void add_row(PictureTracer *tracer, const RunMap *picture, int32_t y, SourceRows rows) {
    Run stretch = {0};
    FOR_RUNS (run, picture, y) {
        if (run->value >= rows.count) {
            continue;
        }
        Kind kind = rows.items[run->value].kind;
        Kind before = rows.items[stretch.value].kind;
        if (stretch.x1 && stretch.x1 == run->x0 &&
            (kind == before || (kind_is_ground(kind) && kind_is_ground(before)))) {
            stretch.x1 = run->x1;
            continue;
        }
        if (stretch.x1) {
            add_stretch(tracer, stretch);
        }
        stretch = *run;
    }
    if (stretch.x1) {
        add_stretch(tracer, stretch);
    }
}

static double canvas_row(const MapFile *map, Canvas canvas, double latitude) {
    Bounds bounds = map->bounds;
    double top = projection_northing(map->projection, bounds.north);
    double bottom = projection_northing(map->projection, bounds.south);
    latitude = MAX(MIN(latitude, bounds.north), bounds.south);
    return (top - projection_northing(map->projection, latitude)) * canvas.height / (top - bottom);
}

FineShapes picture_shapes(Arena *arena, const MapFile *map, Canvas canvas, const RunMap *picture,
                          Bounds extent, SourceRows rows) {
    Bounds bounds = map->bounds;
    double scale = canvas.width / (bounds.east - bounds.west);
    double row_step = (extent.north - extent.south) / picture->canvas.height;
    bool in_degrees = extent.west >= -TURN && extent.east <= 2 * TURN && extent.south >= -91 &&
                      extent.north <= 91;
    PictureTracer tracer = {arena, canvas, (extent.west - bounds.west) * scale,
                            (extent.east - extent.west) / picture->canvas.width * scale,
                            .turn = in_degrees ? TURN * scale : 0};
    double rows_for_one = row_step * canvas.height / (bounds.north - bounds.south);
    bool shrinks = MIN(tracer.step, rows_for_one) < 0.999;
    for (int32_t y = 0; shrinks && map_has_rules_2(map) && y < picture->canvas.height; y++) {
        tracer.top = canvas_row(map, canvas, extent.north - y * row_step);
        tracer.bottom = canvas_row(map, canvas, extent.north - (y + 1) * row_step);
        if (tracer.top < tracer.bottom) {
            add_row(&tracer, picture, y, rows);
        }
    }
    return tracer.shapes;
}
