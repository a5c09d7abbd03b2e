#include "stages.h"

SUITE(hierarchy);

static Stages *with_count(const char *sketch, uint32_t land) {
    Stages *stages = stages_sketch(sketch);
    stages->map.counts[KIND_LAND] = land;
    return stages;
}

Test(hierarchy, names_make_their_levels_and_the_rest_is_made_up) {
    Stages *stages = stages_sketch("abc");
    const Place *north = stages_place_at(stages, LEVEL_REGION, block_middle(0, 0));
    cr_expect_str_eq(north->key, "north");
    cr_expect_eq(north, stages_place_at(stages, LEVEL_REGION, block_middle(1, 0)));
    cr_expect_null(stages_place_at(stages, LEVEL_SUBCONTINENT, block_middle(0, 0))->key);
    static const uint32_t COUNTS[LEVEL_COUNT] = {3, 3, 3, 2, 1, 0};
    cr_expect_arr_eq(stages->matched.counts, COUNTS, sizeof COUNTS);
}

Test(hierarchy, provinces_come_near_their_wanted_size) {
    for (uint32_t size = 3; size <= 8; size += 5) {
        Stages *stages = with_count("aaaaaaaa/aaaaaaaa/aaaaaaaa/aaaaaaaa/aaaaaaaa/aaaaaaaa", 48);
        stages->map.province_size = size;
        uint32_t provinces = stages_run(stages, STAGE_HIERARCHY)->matched.counts[LEVEL_PROVINCE];
        cr_expect(provinces * size >= 36 && provinces * size <= 60, "%u of %u", provinces, size);
    }
}

Test(hierarchy, old_provinces_keep_their_members_when_the_area_grows) {
    Stages *first = with_count("aaaa../aaaa../aaaa..", 12);
    Stages *edit = stages_edit(first, "aaaaaa/aaaaaa/aaaaaa");
    FOR_RECORDS (record, edit->input.ledger) {
        if (record->level == LEVEL_LOCATION && record->facts.kind == KIND_LAND) {
            cr_expect_str_eq(stages_key_at(edit, LEVEL_PROVINCE, record->facts.center),
                             record->facts.parent);
        }
    }
    cr_expect_gt(edit->matched.counts[LEVEL_LOCATION], 14);
}

Test(hierarchy, a_named_sea_keeps_its_record_when_it_shrinks_off_its_center) {
    Stages *edit = stages_edit(stages_sketch("asss"), "a..s");
    cr_expect_str_eq(stages_place_at(edit, LEVEL_AREA, block_middle(3, 0))->record->key, "sound");
}

Test(hierarchy, a_move_into_another_area_is_refused) {
    Stages *first = stages_sketch("ab");
    Stages *edit = stages_edit(first, "ab");
    PUSH(test_arena(), edit->map.overrides,
         (Override){OVERRIDE_MOVE, stages_key_at(first, LEVEL_LOCATION, block_middle(0, 0)),
                    .to = stages_key_at(first, LEVEL_PROVINCE, block_middle(1, 0))});
    test_expect_diag(stages_run(edit, STAGE_HIERARCHY)->diags, "bad-override");
}
