#include "scene.h"

#include "edits/map_fixture.h"

SUITE(cut_off_seas);

// The messages and hints, one warning to a line.
static const char *told(Scene *scene) {
    scene_describe(scene);
    Text text = {.arena = test_arena()};
    FOR_EACH (diag, scene->diags->list) {
        if (diag->id == DIAG_CUT_OFF_SEA) {
            text_addf(&text, "%s: %s\n", diag->message, diag->hint);
        }
    }
    return text.bytes ? text.bytes : "";
}

static void expect_told(Scene *scene, const char *part) {
    const char *all = told(scene);
    cr_expect(strstr(all, part), "no \"%s\" in: %s", part, all);
}

static const char *key_of(const Scene *scene, char letter) {
    return scene->atlas->places[LEVEL_LOCATION][scene_location(scene, letter)].key;
}

static const char *const NECK = "0000aaa11 "
                                "00000a111 "
                                "0000aaa11 ";

Test(cut_off_seas, the_smaller_sea_is_named_with_the_narrowest_neck) {
    Scene *scene = scene_draw(NECK, 1, false);
    expect_told(scene, string_format(test_arena(), "the sea of %s is cut off", key_of(scene, '1')));
    expect_told(scene, "a neck of 1 pixel at 5,1:");
    expect_told(scene_draw(NECK, 3, false), "a neck of 3 pixels at 16,3:");
}

Test(cut_off_seas, a_map_with_bounds_gets_the_ends_of_a_channel) {
    Scene *scene = scene_draw(NECK, 1, false);
    cr_expect_null(strstr(told(scene), "GeoJSON"));
    scene->map.has_bounds = true;
    scene->map.bounds = (Bounds){10, 40, 19, 43};
    expect_told(scene, "a line from [16.50, 41.50] to [14.50, 41.50]");
}

Test(cut_off_seas, the_neck_may_lie_on_the_seam) {
    expect_told(scene_draw("a0000bbbbb11 a0000bbbbb11 ", 1, true), "1 pixel at 0,0:");
}

Test(cut_off_seas, a_row_of_seas_is_told_of_neck_by_neck) {
    Scene *scene = scene_draw("000000a1bb222 000000a1bb222 ", 1, false);
    expect_told(scene, "1 pixel at 6,0:");
    expect_told(scene, "2 pixels at 8,0:");
    scene = scene_draw("000000aa1b222 000000aa1b222 ", 1, false);
    expect_told(scene, "1 pixel at 9,0:");
    expect_told(scene, "2 pixels at 6,0:");
}

Test(cut_off_seas, a_sea_far_inland_a_lake_and_a_bay_off_the_map_are_no_fault) {
    cr_expect_str_empty(told(scene_draw("000abcdefg 000abcde1g 000abcdefg ", 4, false)));
    cr_expect_str_empty(told(scene_draw("000aaa 000a%a 000aaa ", 4, false)));
    cr_expect_str_empty(told(scene_draw("000a1a 000aaa 000aaa ", 6, false)));
    expect_told(scene_draw("000aaa 000a1a 000aaa ", 6, false), "6 pixels");
}

Test(cut_off_seas, many_make_three_messages) {
    Scene *scene = scene_draw("0000000000000000 aaaaaaaaaaaaaaaa a1a2a3a4a5a6a77a ", 1, false);
    expect_told(scene, "5 smaller seas are cut off too");
    expect_told(scene, "; and 2 more");
    uint32_t messages = 0;
    for (const char *at = told(scene); *at; at++) {
        messages += *at == '\n';
    }
    cr_expect_eq(messages, 3);
}

Test(cut_off_seas, it_can_be_allowed_by_the_key_of_the_sea) {
    Scene *scene = scene_draw(NECK, 1, false);
    PUSH(test_arena(), scene->map.allowed,
         (Allowance){.warning = DIAG_CUT_OFF_SEA, .key = key_of(scene, '0')});
    expect_told(scene, "at 5,1");
    scene->map.allowed.items[0].key = key_of(scene, '1');
    cr_expect_str_empty(told(scene));
}

Test(cut_off_seas, the_canal_that_the_hint_offers_joins_the_seas) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t lagoon = map_fixture_add(fixture, (Row){KIND_SEA, .area = "Lagoon"});
    map_fixture_paint(fixture, lagoon, (Box){12, 40, 30, 60});
    map_fixture_build(fixture);
    const char *line = strstr(test_expect_diag(fixture->diags, "cut-off-sea")->hint, "link ");
    test_write_text("edits.txt",
                    string_format(test_arena(), "%.*s\n", (int)strcspn(line, ";"), line));
    map_fixture_build(fixture);
    cr_expect_null(diag_find(fixture->diags, DIAG_CUT_OFF_SEA));
}
