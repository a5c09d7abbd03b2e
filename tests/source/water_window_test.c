#include "source/layers/water_window.h"
#include "source/layers/waters.h"
#include "source/load.h"

SUITE(water_window);

// The same window, a pixel at a time.
typedef struct {
    RunMap paint;
    Point origin;
    Box box;
    bool *reached;
} PlainWindow;

static RunMap random_paint(uint64_t *state, Canvas canvas) {
    uint32_t ground_odds = 2 + test_random(state, 4);
    RunMap map = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (; map.bottom < canvas.height; runmap_end_row(&map)) {
        for (int32_t x = 0; x < canvas.width; x++) {
            runmap_add(test_arena(), &map, x, x + 1,
                       test_random(state, ground_odds) ? NONE : paint_value(0, KIND_LAND));
        }
    }
    return map;
}

static bool *reached_at(const PlainWindow *window, Point at) {
    return &window->reached[at.y * window->paint.canvas.width + at.x];
}

static bool is_water(const PlainWindow *window, Point at) {
    return canvas_holds(window->paint.canvas, at) && paint_is_water(runmap_at(&window->paint, at));
}

static FloodEnd flood_plainly(const PlainWindow *window, Point from, const Point *goal) {
    Canvas canvas = window->paint.canvas;
    Box box = window->box;
    FloodEnd end = FLOOD_ENCLOSED;
    *reached_at(window, from) = true;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        Point at = canvas_beside(canvas, from, side);
        Point offset = {canvas_dx(canvas, window->origin.x, at.x), at.y - window->origin.y};
        FloodEnd found = FLOOD_ENCLOSED;
        if (goal && point_equal(at, *goal)) {
            found = FLOOD_ARRIVES;
        } else if (offset.x < box.x0 || offset.x >= box.x1 || offset.y < box.y0 ||
                   offset.y >= box.y1) {
            found = is_water(window, at) ? FLOOD_LEAVES : FLOOD_ENCLOSED;
        } else if (is_water(window, at) && !*reached_at(window, at)) {
            found = flood_plainly(window, at, goal);
        }
        end = MAX(end, found);
    }
    return end;
}

static int32_t below(uint64_t *state, int32_t limit) {
    return (int32_t)test_random(state, (uint32_t)limit);
}

static Point random_pixel(uint64_t *state, const PlainWindow *window) {
    Box box = window->box;
    int32_t x = window->origin.x + box.x0 + below(state, box.x1 - box.x0);
    return (Point){canvas_column(window->paint.canvas, x),
                   window->origin.y + box.y0 + below(state, box.y1 - box.y0)};
}

Test(water_window, floods_as_it_would_a_pixel_at_a_time) {
    static const int32_t WIDTHS[] = {1, 2, 9, 12, 63, 64, 65, 128, 150};
    uint64_t state = 11;
    int ends[FLOOD_ARRIVES + 1] = {0};
    for (size_t round = 0; round < 1500; round++) {
        Canvas canvas = {WIDTHS[round % COUNT_OF(WIDTHS)], 1 + below(&state, 12), round % 2};
        PlainWindow plain = {random_paint(&state, canvas),
                             .reached =
                                 NEW(test_arena(), bool, (size_t)(canvas.width * canvas.height))};
        plain.origin.x = below(&state, canvas.width);
        plain.origin.y = below(&state, canvas.height);
        plain.box.x0 = -below(&state, round % 5 ? 10 : 80);
        plain.box.y0 = -below(&state, 6);
        plain.box.x1 = 1 + below(&state, round % 7 ? 10 : 80);
        plain.box.y1 = 1 + below(&state, 6);
        WaterBits water = water_bits_create(test_arena(), &plain.paint, 1);
        WaterWindow window = water_window_create(test_arena(), &water, plain.origin, plain.box);
        FloodEnd end = FLOOD_ENCLOSED;
        for (int i = 0; i < 20 && end != FLOOD_ARRIVES; i++) {
            Point from = random_pixel(&state, &plain);
            Point other = random_pixel(&state, &plain);
            const Point *goal =
                is_water(&plain, other) && !point_equal(from, other) ? &other : NULL;
            bool is_new = is_water(&plain, from) && !*reached_at(&plain, from);
            cr_assert(!canvas_holds(canvas, from) || water_window_is_new(&window, from) == is_new,
                      "round %zu", round);
            if (is_new) {
                end = flood_plainly(&plain, from, goal);
                cr_assert_eq(water_window_flood(&window, from, goal), end, "round %zu", round);
                ends[end]++;
            }
        }
    }
    cr_assert_gt(MIN(MIN(ends[FLOOD_ENCLOSED], ends[FLOOD_LEAVES]), ends[FLOOD_ARRIVES]), 200);
}
