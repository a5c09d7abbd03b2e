#include "base/grid.h"
#include "base/sort.h"
#include "support/support.h"

SUITE(grid);

static Point random_point(Canvas canvas, uint64_t *seed) {
    int32_t x = (int32_t)test_random(seed, (uint32_t)canvas.width);
    return (Point){x, (int32_t)test_random(seed, (uint32_t)canvas.height)};
}

static bool is_multiple(const void *divisor, uint32_t value) {
    return value % *(const uint32_t *)divisor == 0;
}

static uint32_t nearest_of_all(Canvas canvas, const Point *points, uint32_t count, uint32_t step,
                               Point from, int64_t reach2) {
    uint32_t best = NONE;
    for (uint32_t i = 0; i < count; i += step) {
        int64_t distance2 = canvas_distance2(canvas, from, points[i]);
        if (distance2 < reach2 ||
            (distance2 == reach2 && (best == NONE || point_compare(points[i], points[best]) < 0))) {
            best = i;
            reach2 = distance2;
        }
    }
    return best;
}

Test(grid, finds_what_a_look_at_every_point_finds) {
    for (uint64_t trial = 0, seed = 1; trial < 600; trial++) {
        Point size = random_point(trial % 7 ? (Canvas){40, 30, false}
                                            : (Canvas){MAX_CANVAS_SIDE, MAX_CANVAS_SIDE, false},
                                  &seed);
        Canvas canvas = {size.x + 1, size.y + 1, trial % 2};
        // Any box will do, even one that is inside out.
        Point corner = random_point(canvas, &seed);
        Point other = random_point(canvas, &seed);
        uint32_t expected = test_random(&seed, 100);
        Grid grid = trial % 3 ? grid_of_canvas(test_arena(), canvas, expected)
                              : grid_create(test_arena(), canvas,
                                            (Box){corner.x, corner.y, other.x, other.y}, expected);
        Point points[50];
        uint32_t count = test_random(&seed, COUNT_OF(points));
        for (uint32_t i = 0; i < count; i++) {
            points[i] = random_point(canvas, &seed);
            grid_add(&grid, points[i], i);
        }
        for (int query = 0; query < 20; query++) {
            Point from = random_point(canvas, &seed);
            int64_t reach2 = query % 2 ? INT64_MAX : test_random(&seed, 60);
            uint32_t step = query % 3 ? 3 : 1;
            uint32_t found = grid_nearest(&grid, from, reach2, step == 1 ? NULL : is_multiple,
                                          &(uint32_t){step});
            uint32_t best = nearest_of_all(canvas, points, count, step, from, reach2);
            cr_assert(found == best || (found < count && best < count && found % step == 0 &&
                                        point_equal(points[found], points[best])));
        }
    }
}

Test(grid, lists_the_nearest_few_in_order) {
    for (uint64_t trial = 0, seed = 1; trial < 200; trial++) {
        Canvas canvas = {40, 30, trial % 2};
        Grid grid = grid_create(test_arena(), canvas, (Box){5, 5, 20, 20}, (uint32_t)trial);
        Point points[50];
        uint32_t count = test_random(&seed, COUNT_OF(points));
        for (uint32_t i = 0; i < count; i++) {
            points[i] = random_point(canvas, &seed);
            grid_add(&grid, points[i], i);
        }
        Point from = random_point(canvas, &seed);
        uint64_t keys[COUNT_OF(points)];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] =
                (uint64_t)canvas_distance2(canvas, from, points[i]) << 40 | point_number(points[i]);
        }
        uint32_t found[10];
        uint32_t listed = grid_nearest_few(&grid, from, COUNT_OF(found), found);
        cr_assert_eq(listed, MIN(count, COUNT_OF(found)));
        const uint32_t *order = sort_by_key(test_arena(), keys, count);
        for (uint32_t i = 0; i < listed; i++) {
            cr_assert_eq(found[i], order[i]);
        }
    }
}

Test(grid, a_point_that_is_removed_from_a_copy_stays_in_the_original) {
    Grid grid = grid_of_canvas(test_arena(), (Canvas){40, 30, false}, 1);
    for (uint32_t i = 0; i < 3; i++) {
        grid_add(&grid, (Point){(int32_t)i, 0}, i);
    }
    Grid copy = grid_copy(test_arena(), &grid);
    cr_expect_not(grid_remove(&copy, (Point){1, 0}, 2));
    cr_expect(grid_remove(&copy, (Point){1, 0}, 1));
    uint32_t values[3];
    cr_expect(grid_nearest_few(&copy, (Point){0, 0}, 3, values) == 2 && values[1] == 2);
    cr_expect(grid_nearest_few(&grid, (Point){0, 0}, 3, values) == 3 && values[1] == 1);
}
