// Follows the rivers of a picture, from end or fork to end or fork.
#include "geography/skeleton.h"
#include "geography/steps.h"

#include <stdlib.h>

// A soft or slanting stroke varies from pixel to pixel. A change counts once it has held this long.
enum { STEADY_PIXELS = 12 };

typedef struct {
    Arena *arena;
    const RunMap *picture;
    Skeleton skeleton;
    PixelSet followed;
    InkPixels path;
    VEC(uint8_t) sizes, widths; // along the path
    RiverLines lines;
} RiverTracer;

static uint8_t middle_value(const uint8_t *values, uint32_t count) {
    uint32_t counts[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        counts[values[i]]++;
    }
    uint32_t value = 0;
    for (uint32_t below = counts[0]; 2 * below < count;) {
        below += counts[++value];
    }
    return (uint8_t)value;
}

// Drawn towards the pixels before and after it, which takes out the stairs. Ends stay, and so meet.
static Point point_on_path(const RiverTracer *tracer, uint32_t index) {
    const Point *pixel = &tracer->path.items[index];
    Point point = {pixel->x * RIVER_UNIT + RIVER_UNIT / 2, pixel->y * RIVER_UNIT + RIVER_UNIT / 2};
    for (int32_t way = -1; index && index + 1 < tracer->path.count && way <= 1; way += 2) {
        point.x +=
            canvas_dx(tracer->skeleton.lines.canvas, pixel->x, pixel[way].x) * RIVER_UNIT / 4;
        point.y += (pixel[way].y - pixel->y) * RIVER_UNIT / 4;
    }
    return point;
}

static void add_stretch(RiverTracer *tracer, uint32_t first, uint32_t last) {
    // The last pixel is the next stretch's, or a fork's.
    RiverLine blank = {.size = middle_value(tracer->sizes.items + first, last - first),
                       .width = middle_value(tracer->widths.items + first, last - first)};
    RiverLine line = blank;
    const Point *pixels = tracer->path.items;
    int32_t east = tracer->picture->canvas.width * RIVER_UNIT;
    for (uint32_t i = first; i <= last; i++) {
        Point point = point_on_path(tracer, i);
        if (i > first && abs(pixels[i].x - pixels[i - 1].x) > 1) {
            Point seam = {pixels[i].x ? 0 : east, (point_on_path(tracer, i - 1).y + point.y) / 2};
            river_line_add(tracer->arena, &line, seam);
            PUSH(tracer->arena, tracer->lines, line);
            line = blank;
            river_line_add(tracer->arena, &line, (Point){east - seam.x, seam.y});
        }
        river_line_add(tracer->arena, &line, point);
    }
    PUSH(tracer->arena, tracer->lines, line);
}

static bool look_alike(const RiverTracer *tracer, uint32_t a, uint32_t b) {
    return tracer->sizes.items[a] == tracer->sizes.items[b] &&
           tracer->widths.items[a] == tracer->widths.items[b];
}

static void add_path(RiverTracer *tracer, Point from, Point next) {
    Arena *arena = tracer->arena;
    tracer->path.count = tracer->sizes.count = tracer->widths.count = 0;
    PUSH(arena, tracer->path, from);
    skeleton_follow(arena, &tracer->skeleton, from, next, &tracer->path);
    uint32_t last = tracer->path.count - 1;
    for (uint32_t i = 0; i <= last; i++) {
        Point pixel = tracer->path.items[i];
        PUSH(arena, tracer->sizes, (uint8_t)runmap_at(tracer->picture, pixel));
        PUSH(arena, tracer->widths, skeleton_width(&tracer->skeleton, pixel));
        if (i < last) {
            pixel_set_put(&tracer->followed, pixel, true);
        }
    }
    uint32_t first = 0;
    for (uint32_t i = 0, since = 0, steady = NONE; i <= last; i++) {
        since = look_alike(tracer, since, i) ? since : i;
        if (i - since + 1 == STEADY_PIXELS) {
            if (steady != NONE && !look_alike(tracer, steady, since)) {
                add_stretch(tracer, first, since);
                first = since;
            }
            steady = since;
        }
    }
    add_stretch(tracer, first, last);
}

// Rings have no end or fork, and are what is left afterwards.
static void add_paths(RiverTracer *tracer, bool rings) {
    FOR_VALUES (pixel, tracer->skeleton.pixels) {
        Point ways[MOST_WAYS];
        if (pixel_set_has(&tracer->followed, pixel)) {
            continue;
        }
        uint32_t count = skeleton_ways(&tracer->skeleton, pixel, ways);
        for (uint32_t i = 0; (count == 2) == rings && i < count; i++) {
            if (!pixel_set_has(&tracer->followed, ways[i])) {
                add_path(tracer, pixel, ways[i]);
            }
        }
    }
}

RiverLines river_trace(Arena *arena, const RunMap *picture, const RunMap *ink) {
    RiverTracer tracer = {arena, picture, skeleton_create(arena, ink),
                          .followed = pixel_set_create(arena, ink->canvas)};
    add_paths(&tracer, false);
    add_paths(&tracer, true);
    return tracer.lines;
}
