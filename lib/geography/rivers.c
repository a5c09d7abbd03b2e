// The rivers as a game gets them: with few points, and in an order that no source's order changes.
#include "geography/steps.h"

#include "base/hash.h"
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

static RiverLines simplify_all(Arena *arena, Arena *scratch, RiverLines drawn, int32_t leeway) {
    RiverLines rivers = {0};
    FOR_EACH (line, drawn) {
        if (line->points.count > 1) {
            RiverLine river = simplified(scratch, line, leeway);
            PUSH(arena, rivers, river_line_copy(arena, river));
        }
    }
    if (rivers.count) {
        qsort(rivers.items, rivers.count, sizeof *rivers.items, compare_rivers);
    }
    return rivers;
}

// Pictures of rivers often have the sea in a color too.
static RunMap ink_on_ground(Arena *arena, const Bands *bands, const RunMap *picture) {
    const Atlas *atlas = bands->atlas;
    RunMap ink = runmap_begin_like(arena, &atlas->owners, picture->runs.count / 2);
    for (int32_t y = 0; y < ink.canvas.height; y++, runmap_end_row(&ink)) {
        FOR_OVERLAPS(both, picture, &atlas->owners, y) {
            if (both.a->value && kind_is_ground(bands->kinds[both.b->value])) {
                runmap_add(arena, &ink, both.x0, both.x1, 1);
            }
        }
    }
    return ink;
}

typedef struct {
    Arena *scratch;
    const RunMap *picture;
    RunMap ink;
} RiverPicture;

static const void *describe_picture(Arena *arena, void *context) {
    const RiverPicture *drawn = context;
    RiverLines traced = river_trace(drawn->scratch, drawn->picture, &drawn->ink);
    RiverLines rivers = simplify_all(arena, drawn->scratch, traced, PICTURE_LEEWAY);
    return arena_copy(arena, &rivers, 1, sizeof rivers);
}

RiverLines rivers_describe(Arena *arena, Arena *scratch, const Bands *bands, const Surface *surface,
                           bool is_picture) {
    if (!is_picture) {
        return simplify_all(arena, scratch, surface->river_lines, GEOJSON_LEEWAY);
    }
    RiverPicture drawn = {scratch, &surface->rivers,
                          ink_on_ground(scratch, bands, &surface->rivers)};
    uint64_t key = hash_slice(slice_of("rivers"), 0);
    key = bands->memo ? runmap_hash(&drawn.ink, runmap_hash(drawn.picture, key)) : 0;
    return *(const RiverLines *)memo_get(bands->memo, key, arena, describe_picture, &drawn);
}
