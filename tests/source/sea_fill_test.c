#include "source/layers/layer_paint.h"
#include "source/load.h"

SUITE(sea_fill);

enum { SPARE = 99 * KIND_COUNT + KIND_SEA };

static RunMap random_paint(uint64_t *state, Canvas canvas) {
    uint32_t sea_odds = 2 + test_random(state, 40);
    RunMap map = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (; map.bottom < canvas.height; runmap_end_row(&map)) {
        for (int32_t x = 0, end; x < canvas.width; x = end) {
            end = x + 1 + (int32_t)test_random(state, 5);
            end = MIN(end, canvas.width);
            uint32_t other = paint_value(9, test_random(state, 2) ? KIND_LAND : KIND_LAKE);
            uint32_t value = test_random(state, sea_odds) == 0
                                 ? paint_value(test_random(state, 4), KIND_SEA)
                             : test_random(state, 3) ? NONE
                                                     : other;
            runmap_add(test_arena(), &map, x, end, value);
        }
    }
    return map;
}

// Columns are tried from the west, across the seam too, and rows from the north.
static uint32_t nearest_sea(const RunMap *map, Point from) {
    Canvas canvas = map->canvas;
    int32_t best = INT32_MAX;
    uint32_t sea = SPARE;
    for (int32_t dx = -canvas.width; dx <= canvas.width; dx++) {
        for (int32_t y = 0; y < canvas.height; y++) {
            Point at = {canvas_column(canvas, from.x + dx), y};
            int32_t distance2 = dx * dx + (y - from.y) * (y - from.y);
            uint32_t value =
                distance2 < best && canvas_holds(canvas, at) ? runmap_at(map, at) : NONE;
            if (value != NONE && paint_kind(value) == KIND_SEA) {
                best = distance2;
                sea = value;
            }
        }
    }
    return sea;
}

Test(sea_fill, agrees_with_brute_force) {
    uint64_t state = 7;
    for (int round = 0; round < 300; round++) {
        Canvas canvas = {.wrap = round % 2};
        canvas.width = 1 + (int32_t)test_random(&state, 24);
        canvas.height = 1 + (int32_t)test_random(&state, 14);
        RunMap paint = random_paint(&state, canvas);
        RunMap filled = sea_fill(test_arena(), &paint, SPARE);
        int wrong = 0;
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            Point point = {i % canvas.width, i / canvas.width};
            uint32_t value = runmap_at(&paint, point);
            value = value == NONE ? nearest_sea(&paint, point) : value;
            wrong += runmap_at(&filled, point) != value;
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
}
