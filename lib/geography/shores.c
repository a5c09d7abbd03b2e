#include "geography/shores.h"

#include <stdlib.h>

enum { SAMPLES = 16 }; // of a shore at first, so that two long ones cost no more than short ones

enum { SHORTEST_SHORE = 16 }; // in pixels: shorter stretches would only add pairs to compare

Shores shores_begin(Arena *arena, const Atlas *atlas, int32_t strait_reach) {
    uint32_t pixels = atlas->owners.runs.count / 2;
    return (Shores){arena, atlas, (uint32_t)MAX(2 * strait_reach, SHORTEST_SHORE),
                    .pixels = {NEW_RAW(arena, Point, pixels), 0, pixels}};
}

static void add_pixel(Shores *shores, Shore *shore, Point pixel) {
    if (shore->count && point_equal(shores->pixels.items[shores->pixels.count - 1], pixel)) {
        return;
    }
    if (shore->count == shores->longest) {
        PUSH(shores->arena, shores->list, *shore);
        shore->first += shore->count;
        shore->count = 0;
    }
    Box box = shore->count++ ? shore->box : (Box){pixel.x, pixel.y, pixel.x, pixel.y};
    shore->box = (Box){MIN(box.x0, pixel.x), MIN(box.y0, pixel.y), MAX(box.x1, pixel.x + 1),
                       MAX(box.y1, pixel.y + 1)};
    PUSH(shores->arena, shores->pixels, pixel);
}

void shores_add(Shores *shores, const Trace *trace) {
    const AtlasPlace *locations = shores->atlas->places[LEVEL_LOCATION];
    bool on_left = kind_is_ground(locations[trace->left].kind);
    if (on_left == kind_is_ground(locations[trace->right].kind)) {
        return;
    }
    Shore shore = {.ground = on_left ? trace->left : trace->right,
                   .water = on_left ? trace->right : trace->left,
                   .first = shores->pixels.count};
    int32_t hand = on_left ? 1 : -1;
    for (const Point *from = trace->corners; from + 1 < trace->corners + trace->count; from++) {
        Point step = {COMPARE(from[1].x, from->x), COMPARE(from[1].y, from->y)};
        Point pixel = {from->x - (step.x + hand * step.y < 0),
                       from->y - (step.y - hand * step.x < 0)};
        pixel.x = canvas_column(shores->atlas->owners.canvas, pixel.x);
        for (int32_t left = abs(from[1].x - from->x + from[1].y - from->y); left > 0; left--) {
            add_pixel(shores, &shore, pixel);
            pixel = (Point){pixel.x + step.x, pixel.y + step.y};
        }
    }
    PUSH(shores->arena, shores->list, shore);
}

// Some of a shore's pixels: every `stride`th from `first` up to `end`.
typedef struct {
    uint32_t first, end, stride;
} ShoreSample;

static ShoreSample picks_around(const Shore *shore, uint32_t pixel, uint32_t margin) {
    return (ShoreSample){pixel - MIN(margin, pixel - shore->first),
                         MIN(pixel + margin + 1, shore->first + shore->count), 1};
}

static int64_t closest_picks(const Shores *shores, ShoreSample from, ShoreSample to,
                             uint32_t best[2]) {
    Canvas canvas = shores->atlas->owners.canvas;
    const Point *pixels = shores->pixels.items;
    int64_t least = INT64_MAX;
    for (uint32_t a = from.first; a < from.end; a += from.stride) {
        for (uint32_t b = to.first; b < to.end; b += to.stride) {
            int64_t distance2 = canvas_distance2(canvas, pixels[a], pixels[b]);
            if (distance2 < least) {
                least = distance2;
                best[0] = a;
                best[1] = b;
            }
        }
    }
    return least;
}

Crossing shores_closest(const Shores *shores, const Shore *from, const Shore *to) {
    ShoreSample a = {from->first, from->first + from->count, (from->count + SAMPLES - 1) / SAMPLES};
    ShoreSample b = {to->first, to->first + to->count, (to->count + SAMPLES - 1) / SAMPLES};
    uint32_t best[2] = {a.first, b.first};
    int64_t distance2 = closest_picks(shores, a, b, best);
    if (a.stride > 1 || b.stride > 1) {
        distance2 = closest_picks(shores, picks_around(from, best[0], a.stride),
                                  picks_around(to, best[1], b.stride), best);
    }
    return (Crossing){shores->pixels.items[best[0]], shores->pixels.items[best[1]], distance2};
}

int64_t shores_least_distance2(Canvas canvas, const Shore *a, const Shore *b) {
    int64_t dx = MAX(MAX(a->box.x0 - b->box.x1, b->box.x0 - a->box.x1) + 1, 0);
    int64_t dy = MAX(MAX(a->box.y0 - b->box.y1, b->box.y0 - a->box.y1) + 1, 0);
    if (canvas.wrap) {
        int64_t span = MAX(a->box.x1, b->box.x1) - MIN(a->box.x0, b->box.x0);
        dx = MIN(dx, canvas.width - span + 1);
    }
    return dx * dx + dy * dy;
}

Point shores_step_into(const RunMap *owners, Point from, uint32_t water) {
    Point beside = from;
    for (size_t i = 0; i < PIXEL_SIDES; i++) {
        beside = canvas_beside(owners->canvas, from, i);
        if (runmap_at(owners, beside) == water) {
            break;
        }
    }
    return beside;
}
