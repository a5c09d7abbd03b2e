// What lies on the straight way between two pixels.
#include "geography/steps.h"

#include <stdlib.h>

enum { LARGEST_ISLET = 64 }; // bounds the pixels that are searched for each crossing

static int32_t steps_between(Canvas canvas, Point from, Point to) {
    return MAX(abs(canvas_dx(canvas, from.x, to.x)), abs(to.y - from.y));
}

static uint32_t run_on_way(const RunMap *owners, Point from, Point to, int64_t step) {
    Canvas canvas = owners->canvas;
    int32_t steps = steps_between(canvas, from, to);
    Point at = {from.x + (int32_t)round_div(canvas_dx(canvas, from.x, to.x) * step, steps),
                from.y + (int32_t)round_div((to.y - from.y) * step, steps)};
    return runmap_find(owners, (Point){canvas_column(canvas, at.x), at.y});
}

uint32_t ways_between(const Atlas *atlas, Point from, Point to, Kind kind) {
    const RunMap *owners = &atlas->owners;
    int32_t steps = steps_between(owners->canvas, from, to);
    for (int32_t i = 0; i < steps - 1; i++) {
        uint32_t run = run_on_way(owners, from, to, 1 + (steps / 2 - 1 + i) % (steps - 1));
        uint32_t location = owners->runs.items[run].value;
        if (kinds_alike(atlas->places[LEVEL_LOCATION][location].kind, kind)) {
            return location;
        }
    }
    return NONE;
}

bool ways_shun_islet(const Atlas *atlas, const Shore *shore, uint32_t min_pixels) {
    uint32_t limit = MIN(min_pixels, LARGEST_ISLET);
    Box box = shore->box;
    if ((uint32_t)(box.x1 - box.x0 + box.y1 - box.y0 - 1) >= limit) {
        return false;
    }
    Point found[LARGEST_ISLET + PIXEL_SIDES] = {shore_pixel(shore, 0)};
    uint32_t count = 1;
    for (uint32_t head = 0; head < count; head++) {
        if (count >= limit ||
            point_equal(found[head], atlas->places[LEVEL_LOCATION][shore->ground].center)) {
            return false;
        }
        for (size_t i = 0; i < PIXEL_SIDES; i++) {
            found[count] = canvas_beside(atlas->owners.canvas, found[head], i);
            uint32_t seen = 0;
            while (!point_equal(found[seen], found[count])) {
                seen++;
            }
            count += seen == count && runmap_at(&atlas->owners, found[count]) == shore->ground;
        }
    }
    return true;
}

uint32_t ways_through(const Shores *shores, const Shore *from, Crossing crossing) {
    const RunMap *owners = &shores->atlas->owners;
    int32_t steps = steps_between(owners->canvas, crossing.from, crossing.to);
    uint32_t middle = NONE;
    for (int32_t step = 1; step < steps; step++) {
        uint32_t run = run_on_way(owners, crossing.from, crossing.to, step);
        if (kind_is_ground(shores->kinds[owners->runs.items[run].value])) {
            return NONE;
        }
        middle = step == steps / 2 ? run : middle;
    }
    Point beside = canvas_beside(owners->canvas, shore_pixel(from, 0), from->pixels[0].side);
    return middle == NONE ? runmap_find(owners, beside) : middle;
}
