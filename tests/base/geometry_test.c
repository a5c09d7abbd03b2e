#include "base/geometry.h"
#include "support/support.h"

SUITE(geometry);

Test(geometry, roots_are_rounded_down) {
    for (int64_t root = 1; root < 3037000499; root += 1 + root / 7) {
        cr_assert(floor_sqrt(root * root) == root && floor_sqrt(root * root - 1) == root - 1);
    }
    cr_expect(floor_sqrt(INT64_MAX) == 3037000499 && floor_sqrt(-1) == 0);
}

Test(geometry, division_rounds_alike_on_both_sides_of_zero) {
    cr_expect(floor_div(7, 2) == 3 && floor_div(-7, 2) == -4 && floor_div(-8, 2) == -4);
    cr_expect(round_div(7, 2) == 4 && round_div(-7, 2) == -3 && round_div(-5, 3) == -2);
}

Test(geometry, the_short_way_crosses_the_seam_only_on_a_wrapped_map) {
    Canvas round = {10, 5, true};
    Canvas flat = {10, 5, false};
    cr_expect(canvas_dx(round, 9, 1) == 2 && canvas_dx(round, 1, 9) == -2 &&
              canvas_dx(flat, 9, 1) == -8);
    cr_expect(canvas_column(round, -11) == 9 && canvas_column(round, 10) == 0 &&
              canvas_column(flat, -1) == -1);
    cr_expect_eq(canvas_distance2(round, (Point){0, 0}, (Point){9, 4}), 17);
    cr_expect(canvas_holds(round, (Point){9, 4}) && !canvas_holds(round, (Point){10, 4}));
}
