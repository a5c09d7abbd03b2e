// Names from a gazetteer, important places and pins.
#include "map_fixture.h"

SUITE(gazetteer);

#define COUNTS "\"locations\": {\"land\": 80, \"sea\": 20}"
#define NAMES COUNTS ", \"names\": {\"csv\": \"towns.csv\", \"important\": 100}"

static void list_towns(const char *lines) {
    test_write_text("towns.csv", string_format(test_arena(), "name,rank,x,y\n%s", lines));
}

static MapFixture *with_towns(const char *lines) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    list_towns(lines);
    fixture->settings = NAMES;
    map_fixture_build(fixture);
    return fixture;
}

static const AtlasPlace *location(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, y);
}

Test(gazetteer, a_location_is_born_with_the_name_and_slug_of_its_best_town) {
    MapFixture *fixture =
        with_towns("Hamlet,1,31,30\nŁódź,50,30,30\nPort,9,8,60\nAtlantis,9,140,50\n");
    cr_expect_str_eq(location(fixture, 30, 30)->key, "lodz");
    cr_expect_str_eq(location(fixture, 31, 30)->name, "Łódź");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 30, 30)->name, "Łódź");
    cr_expect_str_eq(location(fixture, 10, 60)->key, "port");
    cr_expect_str_eq(location(fixture, 140, 50)->name, "Ocean");
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 80);
}

Test(gazetteer, of_two_namesakes_the_higher_rank_gets_the_slug) {
    MapFixture *fixture = with_towns("Cairo,2,20,20\nCairo,90,90,70\n");
    cr_expect_str_eq(location(fixture, 90, 70)->key, "cairo");
    cr_expect_eq(strncmp(location(fixture, 20, 20)->key, "cairo_", 6), 0);
}

Test(gazetteer, a_new_name_or_a_late_gazetteer_keeps_the_keys) {
    MapFixture *fixture = with_towns("Byzantium,50,30,30\n");
    const char *unnamed = location(fixture, 90, 70)->key;
    list_towns("Istanbul,50,30,30\nAnkara,50,90,70\n");
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(location(fixture, 30, 30)->key, "byzantium");
    cr_expect_str_eq(location(fixture, 30, 30)->name, "Istanbul");
    cr_expect_str_eq(location(fixture, 90, 70)->key, unnamed);
    cr_expect_str_eq(location(fixture, 90, 70)->name, "Ankara");
}

Test(gazetteer, important_places_never_share_a_location) {
    uint64_t state = 7;
    MapFixture *fixture = with_towns("First,100,30,30\n");
    Text lines = {.arena = test_arena()};
    text_add(&lines, "First,100,30,30\n");
    Point towns[24];
    for (int i = 0; i < 24; i++) {
        towns[i] = (Point){20 + i, 21 + (int32_t)test_random(&state, 8)};
        text_addf(&lines, "Town %d,%d,%d,%d\n", i, 100 + i, towns[i].x, towns[i].y);
        if (i % 6 == 5) {
            list_towns(lines.bytes);
            cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
        }
    }
    map_fixture_set(fixture, "\"locations\": {\"land\": 40, \"sea\": 20}, \"names\": {\"csv\": "
                             "\"towns.csv\", \"important\": 100}");
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW), 0);
    for (int i = 0; i < 24; i++) {
        cr_expect_str_eq(location(fixture, towns[i].x, towns[i].y)->name,
                         string_format(test_arena(), "Town %d", i));
    }
}

Test(gazetteer, an_important_islet_gets_a_location) {
    MapFixture *fixture = with_towns("Somewhere,1,30,30\n");
    map_fixture_paint(fixture, EAST, (Box){140, 50, 142, 52});
    list_towns("Malé,200,140,50\n");
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 141, 51)->key, "male");
    cr_expect_eq(location(fixture, 141, 51)->pixels, 4);
}

Test(gazetteer, a_town_on_another_rock_leaves_an_atoll_its_location) {
    MapFixture *fixture = with_towns("Somewhere,1,30,30\n");
    uint32_t atoll = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Atoll"});
    map_fixture_paint(fixture, atoll, (Box){130, 20, 131, 21});
    map_fixture_build(fixture);
    map_fixture_paint(fixture, atoll, (Box){140, 50, 142, 52});
    list_towns("Malé,200,140,50\n");
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "atoll"), 2);
}

Test(gazetteer, a_redraw_spares_a_named_location_unless_it_is_asked_for) {
    MapFixture *fixture = with_towns("Rome,50,30,30\n");
    PUSH(test_arena(), fixture->options.redraw, "area/west");
    map_fixture_build(fixture);
    cr_expect_not_null(map_fixture_find(fixture, LEVEL_LOCATION, "rome"));
    PUSH(test_arena(), fixture->options.redraw, "location/rome");
    map_fixture_build(fixture);
    cr_expect_null(map_fixture_find(fixture, LEVEL_LOCATION, "rome"));
}

static void pin(MapFixture *fixture, const char *key, Point at) {
    map_fixture_set(fixture,
                    COUNTS ", \"pins\": [{\"key\": \"%s\", \"name\": \"Keep\", \"at\": [%d, %d]}]",
                    key, at.x, at.y);
}

Test(gazetteer, a_pin_takes_its_key_along_and_leaves_it_behind) {
    MapFixture *fixture = map_fixture_of_two_areas();
    // Right on a center, which has to make way.
    Point at = location(fixture, 30, 30)->center;
    pin(fixture, "black_keep", at);
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(location(fixture, at.x, at.y)->key, "black_keep");
    cr_expect_str_eq(location(fixture, at.x, at.y)->name, "Keep");
    pin(fixture, "black_keep", (Point){90, 70});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED), 0);
    cr_expect_str_eq(location(fixture, 90, 70)->key, "black_keep");
    fixture->settings = COUNTS;
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(location(fixture, 90, 70)->key, "black_keep");
}

Test(gazetteer, a_pin_that_slipped_into_the_sea_can_be_put_right) {
    MapFixture *fixture = map_fixture_of_two_areas();
    pin(fixture, "black_keep", (Point){30, 30});
    map_fixture_build(fixture);
    pin(fixture, "black_keep", (Point){140, 50});
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "pin-ignored");
    pin(fixture, "black_keep", (Point){90, 70});
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 90, 70)->key, "black_keep");
}

Test(gazetteer, a_nameless_pin_on_a_town_takes_its_name) {
    MapFixture *fixture = with_towns("Giza,1,31,30\nCairo,200,30,30\n");
    fixture->settings = NAMES ", \"pins\": [{\"key\": \"cairo\", \"at\": [30, 30]}]";
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(location(fixture, 30, 30)->key, "cairo");
    cr_expect_str_eq(location(fixture, 30, 30)->name, "Cairo");
}

Test(gazetteer, a_pinned_key_retires_only_when_allowed) {
    MapFixture *fixture = map_fixture_of_two_areas();
    pin(fixture, "black_keep", (Point){30, 30});
    map_fixture_build(fixture);
    map_fixture_paint(fixture, OCEAN, (Box){0, 15, 45, 45});
    map_fixture_refuse(fixture, "name-retires");
    fixture->options.retire_names = true;
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "pin-ignored");
    pin(fixture, "black_keep", (Point){90, 70});
    map_fixture_refuse(fixture, "retired-name");
}

Test(gazetteer, a_pin_takes_over_a_key_only_on_its_ground) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const AtlasPlace *old = location(fixture, 30, 30);
    pin(fixture, old->key, (Point){90, 70});
    map_fixture_refuse(fixture, "key-held");
    pin(fixture, old->key, (Point){old->center.x + 1, old->center.y});
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_NEW].count, 0);
    cr_expect_eq(map_fixture_record(fixture, LEVEL_LOCATION, old->key)->facts.match, MATCH_NAME);
}
