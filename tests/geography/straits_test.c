#include "scene.h"

SUITE(straits);

static const char *straits_within(int32_t reach, const char *rows, int32_t scale, bool wrap) {
    Scene *scene = scene_draw(rows, scale, wrap);
    scene->map.strait_reach = reach;
    return scene_straits(scene);
}

Test(straits, the_reach_is_the_widest_water_that_is_crossed) {
    cr_expect_str_eq(straits_within(3, "a1b11c ", 4, false), "");
    cr_expect_str_eq(straits_within(4, "a1b11c ", 4, false), "ab");
    cr_expect_str_eq(straits_within(8, "a1b11c ", 4, false), "ab bc");
    cr_expect_str_eq(straits_within(MAX_REACH, "a1b11c ", 40, false), "ab bc");
}

Test(straits, land_that_meets_at_a_corner_has_one_unless_the_reach_is_zero) {
    cr_expect_str_eq(straits_within(1, "a1 2b ", 4, false), "ab");
    cr_expect_str_eq(straits_within(0, "a1 2b ", 4, false), "");
}

Test(straits, the_usual_reach_is_half_a_location_at_any_scale) {
    for (int32_t scale = 2; scale <= 50; scale *= 5) {
        Scene *scene = scene_draw("aaaa11bbbb111cccc aaaa11bbbb111cccc "
                                  "aaaa11bbbb111cccc aaaa11bbbb111cccc ",
                                  scale, false);
        cr_expect_eq(scene_describe(scene)->strait_reach, 2 * scale);
        cr_expect_str_eq(scene_straits(scene), "ab");
    }
}

Test(straits, one_lies_at_the_narrowest_place_and_names_its_water) {
    Scene *scene = scene_draw("aa111bb aaa2bbb aa333bb ", 30, false);
    scene->map.strait_reach = 100;
    const Geography *geography = scene_describe(scene);
    cr_assert_eq(geography->straits.count, 1);
    Strait strait = geography->straits.items[0];
    cr_expect_eq(strait.through, scene_location(scene, '2'));
    cr_expect(strait.start.x == 89 && strait.end.x == 120 && strait.start.y == strait.end.y);
}

Test(straits, the_seam_is_crossed_only_on_a_map_that_wraps) {
    cr_expect_str_eq(straits_within(8, "1a22222222222222222222b1 ", 4, true), "ab");
    cr_expect_str_eq(straits_within(8, "1a22222222222222222222b1 ", 4, false), "");
}

Test(straits, a_bay_is_walked_round_and_a_long_gulf_is_not) {
    cr_expect_str_eq(straits_within(4, "abc 11d efg ", 4, false), "ae");
    cr_expect_str_eq(straits_within(4, "ab 1c de ", 4, false), "");
}

Test(straits, a_lake_is_crossed_only_to_an_island) {
    cr_expect_str_eq(straits_within(4, "abc %%d efg ", 4, false), "");
    cr_expect_str_eq(straits_within(4, "aaaaa a%%%a a%b%a a%%%a aaaaa ", 4, false), "ab");
}

Test(straits, impassable_ground_is_neither_an_end_nor_crossed) {
    cr_expect_str_eq(straits_within(20, "a1A1b ", 4, false), "");
}

Test(straits, a_rock_far_from_its_location_has_none) {
    static const char ROWS[] = "aaa11111111111bbb aaa111111111a1bbb aaa11111111111bbb ";
    cr_expect_str_eq(straits_within(4, ROWS, 2, false), "");
    cr_expect_str_eq(straits_within(4, ROWS, 3, false), "ab");
}

static void add_rule(Scene *scene, const char *letters, bool removed) {
    const char *keys[3] = {0};
    for (size_t i = 0; letters[i]; i++) {
        keys[i] = scene->atlas->places[LEVEL_LOCATION][scene_location(scene, letters[i])].key;
    }
    PUSH(test_arena(), scene->map.straits,
         (StraitRule){keys[0], keys[1], keys[2], removed, {"map.json", 7, 0}});
}

Test(straits, the_designer_adds_removes_and_reroutes_them) {
    Scene *scene = scene_draw("a1b222c3d ", 4, false);
    scene->map.strait_reach = 4;
    add_rule(scene, "cb", false);
    add_rule(scene, "ba", true);
    add_rule(scene, "cd1", false);
    cr_expect_str_eq(scene_straits(scene), "bc cd");
    const Strait *straits = scene_describe(scene)->straits.items;
    cr_expect_eq(straits[0].through, scene_location(scene, '2'));
    cr_expect(straits[0].start.x == 11 && straits[0].end.x == 24);
    cr_expect_eq(straits[1].through, scene_location(scene, '1'));
    FOR_EACH (diag, scene->diags->list) {
        cr_expect_eq(diag->id, DIAG_CUT_OFF_SEA, "%s", diag->message); // the land runs across
    }
}

Test(straits, one_may_be_added_where_there_is_no_water) {
    Scene *scene = scene_draw("aAb ", 4, false);
    add_rule(scene, "ab", false);
    cr_expect_str_eq(scene_straits(scene), "ab");
    cr_expect_eq(scene_describe(scene)->straits.items[0].through, NONE);
    cr_expect_null(diag_find(scene->diags, DIAG_UNREACHABLE_LAND));
}

Test(straits, removing_none_is_a_warning_and_an_unknown_key_an_error) {
    Scene *scene = scene_draw("a111b ", 4, false);
    add_rule(scene, "ab", true);
    scene_describe(scene);
    cr_expect_eq(test_expect_diag(scene->diags, "stale-strait")->where.line, 7);
    test_expect_no_failure(scene->diags);
    scene->map.straits.items[0].to = "atlantis";
    scene_describe(scene);
    cr_expect_eq(test_expect_diag(scene->diags, "unknown-key")->severity, SEVERITY_ERROR);
}
