#include "geography/shores.h"

#include <stdlib.h>

enum { SAMPLES = 16 }; // of a shore at first, so that two long ones cost no more than short ones

enum { SHORTEST_SHORE = 16 }; // in pixels: shorter stretches would only add pairs to compare

Shores shores_begin(const Atlas *atlas, const uint8_t *kinds, int32_t strait_reach) {
    return (Shores){atlas, kinds, .longest = (uint32_t)MAX(2 * strait_reach, SHORTEST_SHORE)};
}

static Box box_of_pixel(Point pixel) {
    return (Box){pixel.x, pixel.y, pixel.x + 1, pixel.y + 1};
}

static int32_t stretch_length(const Point *from) {
    return abs(from[1].x - from->x + from[1].y - from->y);
}

// Those on one `hand` of the trace: 1 for the left, and -1 for the right. Returns how many.
static uint32_t list_pixels(Canvas canvas, const Trace *trace, int32_t hand, ShorePixel *pixels) {
    uint32_t count = 0;
    Point last = {-1, -1};
    uint8_t last_side = 0;
    for (const Point *from = trace->corners; from + 1 < trace->corners + trace->count; from++) {
        Point step = {COMPARE(from[1].x, from->x), COMPARE(from[1].y, from->y)};
        Point pixel = {canvas_column(canvas, from->x - (step.x + hand * step.y < 0)),
                       from->y - (step.y - hand * step.x < 0)};
        uint8_t side = (uint8_t)((3 + hand * (3 * step.x - step.y)) / 2);
        bool is_in_corner = point_number(pixel) == point_number(last);
        uint8_t first_side = is_in_corner ? MIN(side, last_side) : side;
        count -= is_in_corner;
        for (int32_t left = stretch_length(from); left > 0; left--) {
            pixels[count++] = (ShorePixel){(uint16_t)pixel.x, (uint16_t)pixel.y, first_side};
            last = pixel;
            last_side = first_side;
            first_side = side;
            pixel = (Point){pixel.x + step.x, pixel.y + step.y};
        }
    }
    return count;
}

void shores_cut(Arena *arena, Arena *scratch, const Shores *shores, const Trace *trace,
                bool has_ground_on_left, ShoreList *list) {
    size_t sides = 0;
    for (uint32_t i = 0; i + 1 < trace->count; i++) {
        sides += (size_t)stretch_length(&trace->corners[i]);
    }
    ShorePixel *pixels = NEW_RAW(arena, ShorePixel, sides);
    uint32_t count =
        list_pixels(shores->atlas->owners.canvas, trace, has_ground_on_left ? 1 : -1, pixels);
    for (uint32_t first = 0; first < count; first += shores->longest) {
        Shore shore = {has_ground_on_left ? trace->left : trace->right,
                       has_ground_on_left ? trace->right : trace->left, pixels + first,
                       .count = MIN(count - first, shores->longest)};
        shore.box = box_of_pixel(shore_pixel(&shore, 0));
        for (uint32_t i = 1; i < shore.count; i++) {
            shore.box = box_union(shore.box, box_of_pixel(shore_pixel(&shore, i)));
        }
        PUSH(scratch, *list, shore);
    }
}

// Some of a shore's pixels: every `stride`th from `first` up to `end`.
typedef struct {
    const Shore *shore;
    uint32_t first, end, stride;
} ShoreSample;

static ShoreSample sample_whole(const Shore *shore) {
    return (ShoreSample){shore, 0, shore->count, (shore->count + SAMPLES - 1) / SAMPLES};
}

static ShoreSample sample_around(ShoreSample coarse, uint32_t pixel) {
    return (ShoreSample){coarse.shore, pixel - MIN(coarse.stride, pixel),
                         MIN(pixel + coarse.stride + 1, coarse.end), 1};
}

static int64_t closest_samples(Canvas canvas, ShoreSample from, ShoreSample to, uint32_t best[2]) {
    int64_t least = INT64_MAX;
    for (uint32_t a = from.first; a < from.end; a += from.stride) {
        Point pixel = shore_pixel(from.shore, a);
        if (boxes_distance2(canvas, box_of_pixel(pixel), to.shore->box) >= least) {
            continue;
        }
        // The index rides below the distance, so that the loop needs no branch.
        int64_t nearest = INT64_MAX;
        for (uint32_t b = to.first; b < to.end; b += to.stride) {
            nearest =
                MIN(nearest, canvas_distance2(canvas, pixel, shore_pixel(to.shore, b)) << 16 | b);
        }
        if (nearest >> 16 < least) {
            least = nearest >> 16;
            best[0] = a;
            best[1] = (uint16_t)nearest;
        }
    }
    return least;
}

Crossing shores_closest(Canvas canvas, const Shore *from, const Shore *to) {
    ShoreSample a = sample_whole(from);
    ShoreSample b = sample_whole(to);
    uint32_t best[2] = {0};
    int64_t distance2 = closest_samples(canvas, a, b, best);
    if (a.stride > 1 || b.stride > 1) {
        distance2 =
            closest_samples(canvas, sample_around(a, best[0]), sample_around(b, best[1]), best);
    }
    return (Crossing){shore_pixel(from, best[0]), shore_pixel(to, best[1]), distance2};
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
