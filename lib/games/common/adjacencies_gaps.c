#include "games/common/adjacencies_gaps.h"

static PlaceRuns runs_of(GapFinder *finder, uint32_t place) {
    if (!finder->runs) {
        finder->runs = NEW(finder->arena, PlaceRuns, finder->count);
        FOR_ALL_RUNS (run, y, finder->map) {
            PUSH(finder->arena, finder->runs[run->value], (Box){run->x0, y, run->x1, y + 1});
        }
    }
    return finder->runs[place];
}

static PlaceGap gap_of_boxes(Canvas canvas, Box a, Box b) {
    int32_t x = MAX(a.x0, b.x0);
    int32_t y = MAX(a.y0, b.y0);
    PlaceGap gap = {
        .points = {{MIN(x, a.x1 - 1), MIN(y, a.y1 - 1)}, {MIN(x, b.x1 - 1), MIN(y, b.y1 - 1)}}};
    gap.distance2 = canvas_distance2(canvas, gap.points[0], gap.points[1]);
    PlaceGap by_seam = gap;
    by_seam.points[0].x = a.x0 < b.x0 ? a.x0 : a.x1 - 1;
    by_seam.points[1].x = a.x0 < b.x0 ? b.x1 - 1 : b.x0;
    by_seam.distance2 = canvas_distance2(canvas, by_seam.points[0], by_seam.points[1]);
    return by_seam.distance2 < gap.distance2 ? by_seam : gap;
}

static PlaceGap narrowed(Canvas canvas, PlaceGap best, Box from, PlaceRuns runs) {
    FOR_VALUES (run, runs) {
        PlaceGap gap = gap_of_boxes(canvas, from, run);
        best = gap.distance2 < best.distance2 ? gap : best;
    }
    return best;
}

// A few samples find a narrow gap early, by which most runs are passed over.
PlaceGap gap_between(GapFinder *finder, uint32_t a, uint32_t b) {
    enum { SAMPLES = 32 };
    Canvas canvas = finder->map->canvas;
    PlaceRuns from = runs_of(finder, a);
    PlaceRuns to = runs_of(finder, b);
    Box bounds = to.items[0];
    FOR_VALUES (run, to) {
        bounds = (Box){MIN(bounds.x0, run.x0), bounds.y0, MAX(bounds.x1, run.x1), run.y1};
    }
    PlaceGap best = {.distance2 = INT64_MAX};
    for (uint32_t step = from.count / SAMPLES + 1; step; step /= 2) {
        for (uint32_t i = 0; i < from.count; i += step) {
            if (gap_of_boxes(canvas, from.items[i], bounds).distance2 < best.distance2) {
                best = narrowed(canvas, best, from.items[i], to);
            }
        }
    }
    return best;
}

Point gap_nearest_pixel(GapFinder *finder, uint32_t place, Point from) {
    Box pixel = {from.x, from.y, from.x + 1, from.y + 1};
    PlaceGap none = {.distance2 = INT64_MAX};
    return narrowed(finder->map->canvas, none, pixel, runs_of(finder, place)).points[1];
}
