// The rivers as a game gets them: with few points, and in an order that no source's order changes.
#include "geography/steps.h"

#include "base/text.h"

#include <stdlib.h>

enum {
    // How far a line may pass from a point that it leaves out. A picture is only exact to a pixel.
    GEOJSON_LEEWAY = 1,
    PICTURE_LEEWAY = 3,
    MOST_LEFT_OUT = 32, // in a row, which bounds the time
};

static int32_t step_length(Point from, Point to) {
    return MAX(abs(to.x - from.x), abs(to.y - from.y));
}

// Whether one step from `from` to `to` can stand for the points between.
static bool can_skip(const Point *from, const Point *to, int64_t leeway) {
    if (point_equal(*from, *to) || step_length(*from, *to) > LONGEST_LINE_STEP) {
        return false;
    }
    int64_t dx = to->x - from->x;
    int64_t dy = to->y - from->y;
    int64_t length2 = dx * dx + dy * dy;
    for (const Point *point = from + 1; point < to; point++) {
        int64_t along = (point->x - from->x) * dx + (point->y - from->y) * dy;
        int64_t aside = (point->x - from->x) * dy - (point->y - from->y) * dx;
        if (along < 0 || along > length2 || aside * aside > leeway * leeway * length2) {
            return false;
        }
    }
    return true;
}

static RiverLine simplified(Arena *arena, const RiverLine *line, int32_t leeway) {
    RiverLine result = {line->name, line->size, .width = line->width};
    const Point *from = line->points.items;
    const Point *last = from + line->points.count - 1;
    PUSH(arena, result.points, *from);
    for (const Point *to = from + 1; from < last; from = to++) {
        while (to < last && to - from <= MOST_LEFT_OUT && can_skip(from, to + 1, leeway)) {
            to++;
        }
        int64_t steps = (step_length(*from, *to) + LONGEST_LINE_STEP - 1) / LONGEST_LINE_STEP;
        for (int64_t i = 1; i <= steps; i++) {
            PUSH(arena, result.points,
                 (Point){from->x + (int32_t)round_div((to->x - from->x) * i, steps),
                         from->y + (int32_t)round_div((to->y - from->y) * i, steps)});
        }
    }
    return result;
}

static int compare_rivers(const void *one, const void *other) {
    const RiverLine *a = one;
    const RiverLine *b = other;
    int order = a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(b->width, a->width);
    order = order ? order : strcmp(a->name ? a->name : "", b->name ? b->name : "");
    for (uint32_t i = 0; !order && i < MIN(a->points.count, b->points.count); i++) {
        order = point_compare(a->points.items[i], b->points.items[i]);
    }
    return order ? order : COMPARE(a->points.count, b->points.count);
}

RiverLines rivers_describe(Arena *arena, Arena *scratch, const Atlas *atlas, const Surface *surface,
                           bool is_picture) {
    RiverLines drawn =
        is_picture ? river_trace(scratch, atlas, &surface->rivers) : surface->river_lines;
    RiverLines rivers = {0};
    FOR_EACH (line, drawn) {
        if (line->points.count > 1) {
            RiverLine river =
                simplified(scratch, line, is_picture ? PICTURE_LEEWAY : GEOJSON_LEEWAY);
            PUSH(arena, rivers, river_line_copy(arena, river));
        }
    }
    if (rivers.count) {
        qsort(rivers.items, rivers.count, sizeof *rivers.items, compare_rivers);
    }
    return rivers;
}
