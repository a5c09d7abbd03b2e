#include "stages.h"

SUITE(divisions);

static const Division *area_of(Stages *stages, char letter) {
    stages_run(stages, STAGE_DIVISIONS);
    return stages->divisions.area_of_row[stages_row(stages, letter) - stages->surface.rows.items];
}

Test(divisions, rows_that_name_one_parent_share_it) {
    Stages *stages = stages_sketch("abc");
    cr_expect_str_eq(area_of(stages, 'a')->key, "arden");
    cr_expect_str_eq(area_of(stages, 'a')->parent->key, "north");
    cr_expect_eq(area_of(stages, 'a')->parent, area_of(stages, 'b')->parent);
    cr_expect_str_eq(area_of(stages, 'c')->parent->key, "south");
    cr_expect_eq(stages->divisions.list.count, 5);
}

Test(divisions, only_named_ground_has_a_key_before_the_ledger_is_asked) {
    Stages *stages = stages_sketch("us.o");
    for (const char *letter = "us.o"; *letter; letter++) {
        cr_expect_null(area_of(stages, *letter)->key, "%c", *letter);
    }
    cr_expect_str_eq(area_of(stages, 's')->name, "Sound");
}

Test(divisions, waters_of_one_name_are_one_only_where_they_touch) {
    Stages *touching = stages_sketch("s.a");
    Stages *apart = stages_sketch("sa.");
    stages_row(touching, '.')->name[LEVEL_AREA] = "Sound";
    stages_row(apart, '.')->name[LEVEL_AREA] = "Sound";
    cr_expect_eq(area_of(touching, 's'), area_of(touching, '.'));
    cr_expect_neq(area_of(apart, 's'), area_of(apart, '.'));
}

Test(divisions, two_names_with_one_slug_need_a_key_by_hand) {
    Stages *stages = stages_sketch("ab");
    stages_row(stages, 'b')->name[LEVEL_AREA] = "Ärden";
    test_expect_diag(stages_run(stages, STAGE_DIVISIONS)->diags, "slug-clash");

    stages = stages_sketch("ab");
    stages_row(stages, 'b')->name[LEVEL_AREA] = "Ärden";
    stages_row(stages, 'b')->key[LEVEL_AREA] = "east_arden";
    cr_expect(area_of(stages, 'b')->key_by_hand && stages->diags->list.count == 0);
}

Test(divisions, an_area_has_one_region) {
    Stages *stages = stages_sketch("ac");
    stages_row(stages, 'c')->name[LEVEL_AREA] = "Arden";
    test_expect_diag(stages_run(stages, STAGE_DIVISIONS)->diags, "two-parents");
}
