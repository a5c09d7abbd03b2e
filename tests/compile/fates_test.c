#include "stages.h"

SUITE(fates);

// Of the key that the first build has in the middle of the last block.
static Fate fate_after(Stages *first, Stages *edit, Level level) {
    const char *key = stages_key_at(first, level, block_middle(first->canvas.width / BLOCK - 1, 0));
    return stages_run(edit, STAGE_KEYS)->update.fates[stages_record(edit, level, key)->index];
}

Test(fates, what_lies_at_the_center_now_gives_the_reason) {
    static const struct {
        const char *before, *after;
        Level level;
        Fate fate;
    } CASES[] = {
        {"a.b", "a.b", LEVEL_LOCATION, FATE_UNCHANGED},
        {"a.b", "a..", LEVEL_LOCATION, FATE_PAINTED_OVER},
        {"a.b", "a..", LEVEL_PROVINCE, FATE_PAINTED_OVER},
        {"a.b", "a..", LEVEL_AREA, FATE_PAINTED_OVER},
        {"a.b", "a.c", LEVEL_AREA, FATE_RENAMED},
        {"aab", "aaa", LEVEL_AREA, FATE_MERGED},
        {"112", "111", LEVEL_LOCATION, FATE_MERGED},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Stages *first = stages_sketch(CASES[i].before);
        cr_expect_eq(fate_after(first, stages_edit(first, CASES[i].after), CASES[i].level),
                     CASES[i].fate, "case %zu", i);
    }
}

Test(fates, an_area_that_is_still_listed_is_dormant_but_its_locations_retire) {
    Stages *first = stages_sketch("a.b");
    Stages *edit = stages_edit(first, "a..");
    stages_row(edit, 'b');
    cr_expect_eq(fate_after(first, edit, LEVEL_AREA), FATE_DORMANT);
    cr_expect_eq(fate_after(first, edit, LEVEL_LOCATION), FATE_PAINTED_OVER);
}

Test(fates, what_the_designer_asked_for_is_told_apart) {
    Stages *first = stages_sketch("aa");
    first->map.counts[KIND_LAND] = 2;
    const char *west = stages_key_at(first, LEVEL_LOCATION, block_middle(0, 0));
    const char *east = stages_key_at(first, LEVEL_LOCATION, block_middle(1, 0));

    Stages *joined = stages_edit(first, "aa");
    PUSH(test_arena(), joined->map.overrides, (Override){OVERRIDE_JOIN, east, .to = west});
    cr_expect_eq(fate_after(first, joined, LEVEL_LOCATION), FATE_JOINED);

    Stages *redrawn = stages_edit(first, "aa");
    PUSH(test_arena(), redrawn->input.redraw, stages_record(redrawn, LEVEL_AREA, "arden"));
    cr_expect_eq(fate_after(first, redrawn, LEVEL_LOCATION), FATE_REDRAWN);
    cr_expect_eq(fate_after(first, redrawn, LEVEL_AREA), FATE_UNCHANGED);

    Stages *fewer = stages_edit(first, "aa");
    fewer->map.counts[KIND_LAND] = 1;
    bool west_stays = string_equal(stages_key_at(fewer, LEVEL_LOCATION, block_middle(0, 0)), west);
    const Record *gone = stages_record(fewer, LEVEL_LOCATION, west_stays ? east : west);
    cr_expect_eq(fewer->update.fates[gone->index], FATE_THINNED);
}
