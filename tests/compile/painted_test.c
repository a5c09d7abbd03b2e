#include "stages.h"

SUITE(painted);

static const MatchedRow *row_of(Stages *stages, char letter) {
    stages_run(stages, STAGE_PAINTED);
    return &stages->painted.rows[stages_row(stages, letter) - stages->surface.rows.items];
}

static const char *key_at(Stages *stages, int32_t block) {
    return stages_key_at(stages, LEVEL_LOCATION, block_middle(block, 0));
}

Test(painted, a_color_keeps_its_record_when_a_neighbor_takes_its_center) {
    Stages *first = stages_sketch("111222");
    Stages *edit = stages_edit(first, "122222");
    cr_expect_str_eq(row_of(edit, '1')->record->key, key_at(first, 0));
    cr_expect_str_eq(row_of(edit, '2')->record->key, key_at(first, 5));
}

Test(painted, a_new_color_on_the_center_carries_the_record_on) {
    Stages *first = stages_sketch("111222");
    cr_expect_str_eq(row_of(stages_edit(first, "333222"), '3')->record->key, key_at(first, 0));
}

Test(painted, two_places_that_trade_colors_stay_where_they_are) {
    Stages *first = stages_sketch("12");
    Stages *edit = stages_edit(first, "21");
    cr_expect_str_eq(row_of(edit, '2')->record->key, key_at(first, 0));
    cr_expect_str_eq(row_of(edit, '1')->record->key, key_at(first, 1));
}

Test(painted, a_color_that_is_split_off_is_new_and_knows_its_origin) {
    Stages *first = stages_sketch("11111222");
    const MatchedRow *row = row_of(stages_edit(first, "31111222"), '3');
    cr_expect_null(row->record);
    cr_expect_str_eq(row->origin->key, key_at(first, 0));
}

Test(painted, a_key_in_the_table_outranks_the_color) {
    Stages *first = stages_sketch("12");
    Stages *edit = stages_edit(first, "12");
    stages_row(edit, '1')->key[LEVEL_LOCATION] = key_at(first, 1);
    cr_expect_str_eq(row_of(edit, '1')->record->key, key_at(first, 1));
}

Test(painted, an_id_is_for_life) {
    Stages *edit = stages_edit(stages_sketch("12"), "12");
    stages_row(edit, '1')->id = 77;
    test_expect_diag(stages_run(edit, STAGE_PAINTED)->diags, "id-changed");
}
