#include "stages.h"

#include "base/shapes.h"

SUITE(held);

// A strip of Arden, 50 x 10 pixels, as one location that was made impassable by hand.
static Stages *edit_of_strip(void) {
    Stages *first = stages_sketch("aaaaa/.....");
    first->input.records_outlines = true;
    first->map.counts[KIND_LAND] = 1;
    Stages *second = stages_edit(first, "aaaaa/.....");
    stages_add_edit(second, (Edit){VERB_KIND, .kind = KIND_IMPASSABLE},
                    input_former_at(&second->input, (Point){0, 0})->key, NULL);
    return stages_edit(second, "aaaaa/.....");
}

static int64_t held_pixels(Stages *stages) {
    return shape_pixels(&stages_run(stages, STAGE_HELD)->held.map);
}

Test(held, all_is_held_while_the_sources_stay) {
    cr_expect_eq(held_pixels(edit_of_strip()), 500);
}

Test(held, pixels_of_another_kind_or_area_are_let_go) {
    for (const char *letter = ".b"; *letter; letter++) {
        Stages *stages = edit_of_strip();
        stages_paint(stages, (Box){40, 0, 50, 10}, *letter);
        cr_expect_eq(held_pixels(stages), 400);
        cr_expect_null(diag_find(stages->diags, DIAG_STALE_EDIT));
    }
}

Test(held, so_is_a_part_that_they_cut_off) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){38, 0, 40, 10}, '.');
    cr_expect_eq(held_pixels(stages), 380);
}

Test(held, where_most_could_carry_the_key_by_itself_nothing_is_held) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){20, 0, 50, 10}, '#');
    cr_expect_eq(held_pixels(stages), 0);
    test_expect_diag(stages->diags, "stale-edit");
}
