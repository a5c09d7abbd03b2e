#include "stages.h"

SUITE(kept);

// A strip of Arden, 50 x 10 pixels, as one location with an outline. Its center is at 25,5.
static Stages *edit_of_strip(void) {
    Stages *first = stages_sketch("aaaaa/.....");
    first->input.records_outlines = true;
    first->map.counts[KIND_LAND] = 1;
    return stages_edit(first, "aaaaa/.....");
}

static const KeptLocation *kept_of_strip(Stages *stages) {
    const Record *record = input_former_at(&stages->input, (Point){0, 0});
    return &stages_run(stages, STAGE_KEPT)->kept.locations[record->index];
}

Test(kept, a_ledger_without_outlines_keeps_no_ground) {
    Stages *stages = stages_edit(stages_sketch("aa.."), "aa..");
    cr_expect_null(stages_run(stages, STAGE_KEPT)->kept.pieces);
}

Test(kept, an_unedited_location_keeps_all_and_can_double) {
    const KeptLocation *kept = kept_of_strip(edit_of_strip());
    cr_expect(kept->part->pixels == 500 && kept->part->holds_center && kept->spare == 500);
}

Test(kept, the_key_goes_with_the_largest_part) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){18, 0, 20, 10}, '.');
    stages_paint(stages, (Box){30, 0, 35, 10}, '.');
    const KeptLocation *kept = kept_of_strip(stages);
    cr_expect(kept->part->pixels == 180 && !kept->part->holds_center);
    cr_expect_eq(kept->spare, 2 * 180 - 430);
}

Test(kept, ground_in_another_area_counts_and_that_of_another_kind_does_not) {
    for (const char *letter = "b#"; *letter; letter++) {
        Stages *stages = edit_of_strip();
        stages_paint(stages, (Box){10, 0, 50, 10}, *letter);
        cr_expect_eq(kept_of_strip(stages)->part->pixels, *letter == 'b' ? 400 : 100);
    }
}

// The piece is made large enough by new ground to the south.
Test(kept, a_few_pixels_keep_the_key_only_with_the_center) {
    for (int32_t x = 0; x <= 24; x += 24) {
        Stages *stages = edit_of_strip();
        Point center = input_former_at(&stages->input, (Point){0, 0})->facts.center;
        int32_t west = x ? center.x : 0;
        stages_paint(stages, (Box){0, 0, 50, 10}, '.');
        stages_paint(stages, (Box){west, center.y, west + 1, 20}, 'a');
        cr_expect_eq(kept_of_strip(stages)->part != NULL, x != 0);
    }
}

Test(kept, a_sliver_has_the_owner_of_most_of_it) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){4, 8, 6, 11}, '#');
    stages_run(stages, STAGE_KEPT);
    cr_expect_eq(stages->kept.pieces[piece_at(&stages->pieces, (Point){4, 8})->index].owner,
                 input_former_at(&stages->input, (Point){0, 0}));
}
