#include "stages.h"

SUITE(edits);

// Arden and Brill, of 20 x 10 pixels and one location each.
static Stages *second_build(void) {
    Stages *first = stages_sketch("aabb/....");
    first->input.records_outlines = true;
    first->map.counts[KIND_LAND] = 2;
    return stages_edit(first, "aabb/....");
}

static const char *key_at(const Stages *stages, int32_t x) {
    return input_former_at(&stages->input, (Point){x, 5})->key;
}

Test(edits, a_join_marks_the_ground_with_what_the_sources_have_there) {
    Stages *stages = second_build();
    stages_add_edit(stages, (Edit){.verb = VERB_JOIN}, key_at(stages, 35), key_at(stages, 5));
    const Ledger *ledger = stages_commit(stages);
    const Facts *facts = &record_find(ledger, LEVEL_LOCATION, key_at(stages, 5))->facts;
    cr_assert_eq(facts->held.count, 2);
    cr_expect_str_eq(facts->held.items[0].source, "land arden");
    cr_expect_str_eq(facts->held.items[1].source, "land brill");
    cr_expect_str_eq(facts->under, "area/arden");
    cr_expect(record_find(ledger, LEVEL_AREA, "brill")->facts.dormant);
}

Test(edits, a_name_holds_no_ground) {
    Stages *stages = second_build();
    stages_add_edit(stages, (Edit){VERB_RENAME, .name = "Ash"}, key_at(stages, 5), NULL);
    const Facts *facts =
        &record_find(stages_commit(stages), LEVEL_LOCATION, key_at(stages, 5))->facts;
    cr_expect(string_equal(facts->title, "Ash") && !facts->held.count && !facts->under);
    cr_expect_eq(stages->edited.reports[0].sentences.count, 1);
}

Test(edits, the_first_line_that_is_refused_ends_them) {
    Stages *stages = second_build();
    stages_add_edit(stages, (Edit){VERB_REKEY, .key = "ash"}, key_at(stages, 5), NULL);
    stages_add_edit(stages, (Edit){VERB_RENAME, .name = "Ash"}, key_at(stages, 5), NULL);
    stages_add_edit(stages, (Edit){VERB_RENAME, .name = "Elm"}, "nowhere", NULL);
    stages_run(stages, STAGE_KEYS);
    cr_expect_eq(test_expect_diag(stages->diags, "edit-refused")->where.line, 2);
    cr_expect_eq(stages->diags->failures, 1);
}
