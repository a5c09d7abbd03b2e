// Names stay put under pins, overrides and edits.
#include "shires.h"

#include "edits/map_fixture.h"

SUITE(names);

#define TOWNS                                                                                 \
    "\"locations\": {\"land\": 12, \"sea\": 4}, \"province_size\": 12, \"names\": {\"csv\": " \
    "\"towns.csv\", \"important\": %s}%s"

static MapFixture *start(bool with_outlines) {
    MapFixture *fixture = map_fixture_create(100, 80);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "France"}),
                      (Box){10, 10, 90, 70});
    test_write_text("towns.csv", "name,x,y,rank\nParis,50,20,900\nMelun,30,50,80\n"
                                 "Versailles,44,50,70\n");
    map_fixture_set(fixture, TOWNS, "true", "");
    map_fixture_forget(fixture);
    fixture->options.without_outlines = !with_outlines;
    map_fixture_build(fixture);
    cr_assert_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 50, 20)->name, "Paris");
    return fixture;
}

static void expect_others_named_as_before(const Atlas *before, const Atlas *after) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < before->counts[level]; i++) {
            const AtlasPlace *was = &before->places[level][i];
            uint32_t now = atlas_find(after, level, was->key);
            cr_expect(now == NONE || string_equal(after->places[level][now].name, was->name),
                      "the %s %s is now called %s", LEVEL_NAMES[level], was->name,
                      after->places[level][now].name);
        }
    }
}

Test(names, a_pin_renames_no_province) {
    for (int with_outlines = 0; with_outlines < 2; with_outlines++) {
        MapFixture *fixture = start(with_outlines);
        map_fixture_set(
            fixture, TOWNS, "true",
            ", \"pins\": [{\"key\": \"meaux\", \"name\": \"Meaux\", \"at\": [58, 24]}]");
        map_fixture_build(fixture);
        cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 58, 24)->name, "Meaux");
        expect_others_named_as_before(&fixture->previous, &fixture->built.atlas);
    }
}

Test(names, a_location_keeps_its_name_when_an_override_joins_a_greater_town_to_it) {
    for (int with_outlines = 0; with_outlines < 2; with_outlines++) {
        MapFixture *fixture = start(with_outlines);
        map_fixture_set(fixture, TOWNS, "false",
                        ", \"overrides\": [{\"join\": \"melun\", \"to\": \"versailles\"}]");
        map_fixture_build(fixture);
        cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 30, 50)->name, "Versailles");
        expect_others_named_as_before(&fixture->previous, &fixture->built.atlas);
        test_mapc(0, "upgrade");
        cr_expect_str_eq(place_at(settled(), LEVEL_LOCATION, 30, 50)->name, "Versailles");
    }
}

Test(names, and_when_an_edit_does) {
    const Atlas *before = &start(true)->built.atlas;
    edit("join melun versailles");
    edit("split paris --name Meaux");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 30, 50)->name, "Versailles");
    expect_others_named_as_before(before, &map->atlas);
}

Test(names, a_made_up_region_keeps_its_name_when_its_center_goes_to_another_area) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[WEST].region = fixture->rows.items[EAST].region = NULL;
    map_fixture_forget(fixture);
    map_fixture_build(fixture);
    const AtlasPlace *region = map_fixture_at(fixture, LEVEL_REGION, 30, 50);
    Point at = region->center;
    edit(string_format(test_arena(), "move location/%s area/%s",
                       map_fixture_at(fixture, LEVEL_LOCATION, at.x, at.y)->key,
                       at.x < 60 ? "east" : "west"));
    cr_expect_str_eq(place_called(settled(), LEVEL_REGION, region->key)->name, region->name);
}

Test(names, a_painted_location_keeps_its_name_by_hand_when_it_gets_a_town) {
    shires_start();
    edit("rename ash Esche");
    test_write_text("towns.csv", "name,x,y\nAshford,5,15\n");
    replace_in("map.json", "\"format\": 1,", "\"format\": 1, \"names\": \"towns.csv\",");
    test_mapc(0, "build");
    cr_expect_str_eq(place_called(settled(), LEVEL_LOCATION, "ash")->name, "Esche");
}
