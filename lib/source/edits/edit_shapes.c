#include "source/edits/edit_shapes.h"

#include "base/limits.h"
#include "base/sort.h"
#include "source/layers/limit_checks.h"
#include "source/pictures/picture.h"
#include "source/vectors/stroke_raster.h"

#include <stdlib.h>

// They are in reading order, and may overlap.
static RunMap shape_of_spans(Arena *arena, Canvas canvas, RowSpans spans) {
    int32_t top = spans.count ? spans.items[0].y : 0;
    int32_t bottom = spans.count ? spans.items[spans.count - 1].y + 1 : 0;
    RunMap shape = runmap_begin(arena, canvas, top, bottom - top, spans.count);
    uint32_t next = 0;
    for (int32_t y = top; y < bottom; y++, runmap_end_row(&shape)) {
        for (int32_t x = 0; next < spans.count && spans.items[next].y == y; next++) {
            RowSpan span = spans.items[next];
            if (span.x1 > x) {
                runmap_add(arena, &shape, MAX(x, span.x0), span.x1, 0);
                x = span.x1;
            }
        }
    }
    return shape;
}

// A position's y counts upwards.
static Viewport viewport_of_pixels(Canvas canvas) {
    return (Viewport){canvas, {0, -canvas.height, canvas.width, 0}, .bottom = -canvas.height};
}

RunMap shape_of_polygon(Arena *arena, Canvas canvas, Points points) {
    Position *positions = NEW_RAW(arena, Position, points.count);
    for (uint32_t i = 0; i < points.count; i++) {
        positions[i] = (Position){points.items[i].x, -points.items[i].y};
    }
    Viewport pixels = viewport_of_pixels(canvas);
    Shape polygon = {&(Ring){positions, .count = points.count}, 1};
    return shape_of_spans(arena, canvas, polygon_raster(arena, arena, &pixels, polygon));
}

RunMap shape_of_line(Arena *arena, Canvas canvas, Points points) {
    VEC(RowSpan) dots = {0};
    VEC(uint64_t) positions = {0};
    for (uint32_t i = 1; i < points.count; i++) {
        Point from = points.items[i - 1];
        Point way = {points.items[i].x - from.x, points.items[i].y - from.y};
        int64_t steps = MAX(MAX(abs(way.x), abs(way.y)), 1);
        for (int64_t step = 0; step <= steps; step++) {
            Point at = {canvas_column(canvas, from.x + (int32_t)round_div(way.x * step, steps)),
                        from.y + (int32_t)round_div(way.y * step, steps)};
            if (canvas_holds(canvas, at)) {
                PUSH(arena, dots, (RowSpan){at.y, at.x, at.x + 1});
                PUSH(arena, positions, point_number(at));
            }
        }
    }
    const RowSpan *sorted =
        sort_items(arena, dots.items, sizeof(RowSpan), positions.items, dots.count);
    return shape_of_spans(arena, canvas, (RowSpans){sorted, dots.count});
}

RunMap shape_of_brush(Arena *arena, Canvas canvas, Points points, int32_t width) {
    Ring *segments = NEW(arena, Ring, points.count);
    Position *ends = NEW_RAW(arena, Position, 2 * (size_t)points.count);
    double middle = width % 2 ? 0.5 : 0;
    for (uint32_t i = 0; i < points.count; i++, ends += 2) {
        Point from = points.items[i - (i > 0)];
        Point to = points.items[i];
        int32_t turns = canvas_column(canvas, from.x) - from.x;
        ends[0] = (Position){from.x + turns + middle, -from.y - middle};
        ends[1] = (Position){to.x + turns + middle, -to.y - middle};
        segments[i] = (Ring){ends, .count = 2};
    }
    Viewport pixels = viewport_of_pixels(canvas);
    Shape line = {segments, points.count};
    return shape_of_spans(arena, canvas,
                          stroke_raster(arena, arena, &pixels, line, width, (RowSpans){0}));
}

typedef struct {
    Arena *arena;
    RunMap *colors;
} CopyReader;

static void add_colors(void *context, int32_t y, const Run *runs, uint32_t count) {
    (void)y;
    const CopyReader *reader = context;
    for (uint32_t i = 0; i < count && reader->colors->runs.count <= MAX_RUNS; i++) {
        runmap_add(reader->arena, reader->colors, runs[i].x0, runs[i].x1,
                   runs[i].value & PIXEL_CLEAR ? NONE : runs[i].value);
    }
    runmap_end_row(reader->colors);
}

bool shape_of_picture(Arena *arena, const char *path, Where wanted_by, Canvas canvas,
                      RunMap *colors, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Picture picture;
    bool sound = picture_open(scratch, path, wanted_by, &picture, diags);
    if (sound && (picture.width != canvas.width || picture.height != canvas.height)) {
        diag_error(diags, DIAG_SIZE_MISMATCH, (Where){.file = path},
                   "this picture is %d x %d, and the map is %d x %d", picture.width, picture.height,
                   canvas.width, canvas.height);
        diag_hint(diags, "repaint a copy of locations.png, and neither crop nor scale it");
        sound = false;
    }
    *colors = runmap_begin(arena, canvas, 0, canvas.height, 512 * (uint32_t)canvas.height);
    sound = sound &&
            picture_decode(scratch, &picture, add_colors, &(CopyReader){arena, colors}, diags) &&
            limit_check_runs(colors, path, diags);
    arena_destroy(scratch);
    return sound;
}
