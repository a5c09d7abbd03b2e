#include "stages.h"

SUITE(claims);

static const Record *claimed_by(Stages *stages, char letter) {
    size_t row = (size_t)(stages_row(stages, letter) - stages->surface.rows.items);
    stages_run(stages, STAGE_CLAIMS);
    return stages->claims.record_of[stages->divisions.area_of_row[row]->index];
}

Test(claims, a_key_follows_its_name_anywhere) {
    Stages *edit = stages_edit(stages_sketch("a.b"), "b.a");
    cr_expect_str_eq(claimed_by(edit, 'a')->key, "arden");
    test_expect_no_failure(edit->diags);
}

Test(claims, a_listed_area_without_pixels_is_claimed_or_reserved) {
    Stages *edit = stages_edit(stages_sketch("ab"), "aa");
    stages_row(edit, 'c');
    const Record *brill = claimed_by(edit, 'b');
    cr_expect_str_eq(edit->claims.division_of[brill->index]->name, "Brill");
    cr_assert_eq(edit->claims.reserved.count, 2);
    cr_expect_str_eq(edit->claims.reserved.items[0]->key, "cale");
    cr_expect_str_eq(edit->claims.reserved.items[1]->key, "south");
    test_expect_diag(edit->diags, "unpainted-area");
}

Test(claims, a_retired_name_does_not_come_back) {
    Stages *edit = stages_edit(stages_edit(stages_sketch("ab"), "aa"), "ab");
    test_expect_diag(stages_run(edit, STAGE_CLAIMS)->diags, "retired-name");
}

Test(claims, a_made_up_key_passes_to_a_name_only_on_its_own_ground) {
    Stages *first = stages_sketch("u.a");
    const char *key = stages_key_at(first, LEVEL_AREA, block_middle(0, 0));
    Stages *there = stages_edit(first, "b.a");
    stages_row(there, 'b')->key[LEVEL_AREA] = key;
    cr_expect_str_eq(claimed_by(there, 'b')->key, key);
    test_expect_no_failure(there->diags);
    Stages *elsewhere = stages_edit(first, "uba");
    stages_row(elsewhere, 'b')->key[LEVEL_AREA] = key;
    test_expect_diag(stages_run(elsewhere, STAGE_CLAIMS)->diags, "key-held");
}
