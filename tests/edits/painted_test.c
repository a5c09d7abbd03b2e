// Hand-painted locations under the ledger's care.
#include "map_fixture.h"

SUITE(painted);

// Six 20 x 20 squares of land in a row above a strip of sea. The fixture's rows serve as colors.
enum { SIDE = 20, SQUARES = 6 };

#define HAND_LAYER "{\"locations\": \"areas.png\", \"definitions\": \"table.csv\"}"

static uint32_t color(const MapFixture *fixture, uint32_t row) {
    return fixture->rows.items[row].color;
}

static Box square(int32_t number) {
    return (Box){(number - 1) * SIDE, 0, number * SIDE, SIDE};
}

static const AtlasPlace *in_square(const MapFixture *fixture, Level level, int32_t number) {
    return map_fixture_at(fixture, level, (number - 1) * SIDE + SIDE / 2, SIDE / 2);
}

static uint32_t new_color(MapFixture *fixture) {
    return map_fixture_add(fixture, (Row){.kind = KIND_LAND});
}

static void write_table(const MapFixture *fixture, bool keyed, const char *more) {
    Text text = {.arena = test_arena()};
    text_addf(&text, "color,kind,id,key,name,province,area\n#%06x,sea,,,,,\n",
              color(fixture, OCEAN));
    for (uint32_t i = 1; i <= SQUARES; i++) {
        text_addf(&text, "#%06x,land,", color(fixture, i));
        text_addf(&text, "%s", keyed ? string_format(test_arena(), "%u,town_%u", 10 * i, i) : ",");
        text_addf(&text, ",Town %u,%s,Realm\n", i, i <= 3 ? "Left" : "Right");
    }
    text_add(&text, more);
    test_write("table.csv", text_slice(&text));
}

static void edit_table(const char *from, const char *to) {
    const char *text = test_read(test_path("table.csv")).bytes;
    Text edited = {.arena = test_arena()};
    cr_assert_not_null(strstr(text, from));
    for (const char *at; (at = strstr(text, from)); text = at + strlen(from)) {
        text_addf(&edited, "%.*s%s", (int)(at - text), text, to);
    }
    text_add(&edited, text);
    test_write("table.csv", text_slice(&edited));
}

static MapFixture *painted_by_hand(bool keyed) {
    MapFixture *fixture = map_fixture_create(SQUARES * SIDE, 2 * SIDE);
    for (int32_t i = 1; i <= SQUARES; i++) {
        map_fixture_paint(fixture, new_color(fixture), square(i));
    }
    fixture->layers = HAND_LAYER;
    fixture->unchecked = true;
    write_table(fixture, keyed, "");
    map_fixture_build(fixture);
    return fixture;
}

static void expect_no_key_comes_or_goes(const Changes *changes) {
    cr_expect_eq(changes->lists[CHANGE_NEW].count + changes->lists[CHANGE_RETIRED].count, 0);
}

Test(painted, colors_keys_ids_names_and_parents_are_taken_as_they_are) {
    MapFixture *fixture = painted_by_hand(true);
    const AtlasPlace *place = in_square(fixture, LEVEL_LOCATION, 4);
    cr_expect_str_eq(place->key, "town_4");
    cr_expect_str_eq(place->name, "Town 4");
    cr_expect(place->id == 40 && place->color == color(fixture, 4) && place->pixels == SIDE * SIDE);
    cr_expect_str_eq(in_square(fixture, LEVEL_PROVINCE, 4)->key, "right");
    cr_expect_str_eq(in_square(fixture, LEVEL_AREA, 4)->key, "realm");
    cr_expect_eq(map_fixture_at(fixture, LEVEL_LOCATION, 0, SIDE)->id, 61);
}

Test(painted, one_pixel_or_scattered_parts_are_one_location) {
    MapFixture *fixture = painted_by_hand(true);
    map_fixture_paint(fixture, 1, (Box){110, 30, 112, 32});
    map_fixture_paint(fixture, new_color(fixture), (Box){45, 5, 46, 6});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW), 1);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 110, 30)->key, "town_1");
    cr_expect_eq(map_fixture_at(fixture, LEVEL_LOCATION, 45, 5)->pixels, 1);
}

Test(painted, a_repainted_color_keeps_its_key_and_its_line) {
    for (int keyed = 0; keyed <= 1; keyed++) {
        MapFixture *fixture = painted_by_hand(keyed);
        for (int again = 0; again < 2; again++) {
            uint32_t fresh = new_color(fixture);
            map_fixture_paint(fixture, fresh, square(2));
            expect_no_key_comes_or_goes(map_fixture_build(fixture));
            const AtlasPlace *place = in_square(fixture, LEVEL_LOCATION, 2);
            cr_expect_str_eq(place->key, "town_2");
            cr_expect_str_eq(place->name, "Town 2");
            cr_expect_eq(place->color, color(fixture, fresh));
        }
        map_fixture_forget(fixture);
    }
}

Test(painted, without_keys_two_places_may_trade_colors) {
    MapFixture *fixture = painted_by_hand(false);
    map_fixture_paint(fixture, 2, square(1));
    map_fixture_paint(fixture, 1, square(2));
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
    cr_expect_str_eq(in_square(fixture, LEVEL_LOCATION, 1)->key, "town_1");
}

Test(painted, a_border_may_move_over_a_center) {
    MapFixture *fixture = painted_by_hand(false);
    map_fixture_paint(fixture, 1, (Box){20, 0, 34, SIDE});
    map_fixture_paint(fixture, 2, (Box){40, 0, 54, SIDE});
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 45, 5)->key, "town_2");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 57, 5)->key, "town_3");
}

Test(painted, a_split_issues_a_key_that_takes_after_its_origin) {
    MapFixture *fixture = painted_by_hand(true);
    map_fixture_paint(fixture, new_color(fixture), (Box){60, 8, 80, SIDE});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect(changes->lists[CHANGE_NEW].count == 1 && changes->lists[CHANGE_RETIRED].count == 0);
    const AtlasPlace *half = map_fixture_at(fixture, LEVEL_LOCATION, 70, 15);
    cr_expect(half->kind == KIND_LAND && half->id == 62);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_LOCATION, half->key)->facts.origin,
                     "town_4");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 70, 15)->key, "right");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 70, 2)->key, "town_4");
}

Test(painted, a_merge_retires_a_key_for_good) {
    MapFixture *fixture = painted_by_hand(true);
    map_fixture_paint(fixture, 5, square(6));
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 1);
    const Facts *gone = &map_fixture_record(fixture, LEVEL_LOCATION, "town_6")->facts;
    cr_expect_str_eq(gone->heir, "town_5");
    cr_expect_str_eq(gone->reason, "merged");
    map_fixture_paint(fixture, 6, square(6));
    cr_expect_eq(map_fixture_refuse(fixture, "retired-name")->where.line, 8);
    edit_table("60,town_6", ",");
    map_fixture_build(fixture);
    cr_expect_str_neq(in_square(fixture, LEVEL_LOCATION, 6)->key, "town_6");
    cr_expect_eq(in_square(fixture, LEVEL_LOCATION, 6)->color, color(fixture, 6));
}

Test(painted, a_slip_in_the_table_burns_nothing) {
    MapFixture *fixture = painted_by_hand(true);
    edit_table("30,town_3", "31,town_3");
    map_fixture_refuse(fixture, "id-changed");
    edit_table("31,town_3", "30,twon_3");
    map_fixture_refuse(fixture, "id-held");
    edit_table("30,twon_3", ",twon_3");
    map_fixture_refuse(fixture, "name-retires");
    fixture->options.retire_names = true;
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_LOCATION, "town_3")->facts.heir, "twon_3");
}

Test(painted, a_renamed_province_keeps_its_key) {
    MapFixture *fixture = painted_by_hand(true);
    edit_table("Left", "Western");
    edit_table("Right", "Left");
    edit_table("Western", "Far Left");
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
    cr_expect_str_eq(in_square(fixture, LEVEL_PROVINCE, 1)->key, "left");
    cr_expect_str_eq(in_square(fixture, LEVEL_PROVINCE, 4)->name, "Left");
}

Test(painted, a_province_holds_one_kind) {
    MapFixture *fixture = painted_by_hand(true);
    edit_table("land,20", "impassable,20");
    map_fixture_refuse(fixture, "mixed-province");
}

// Lays generated land of the same area over the squares from `first` on.
static void hand_over(MapFixture *fixture, int32_t first) {
    int32_t x = (first - 1) * SIDE;
    test_write_text(
        "part.geojson",
        string_format(test_arena(),
                      "{\"type\": \"Feature\", \"properties\": {\"name\": \"Realm\"}, "
                      "\"geometry\": {\"type\": \"Polygon\", "
                      "\"coordinates\": [[[%d, 20], [120, 20], [120, 40], [%d, 40], [%d, 20]]]}}",
                      x, x, x));
    fixture->layers =
        HAND_LAYER ", {\"geojson\": \"part.geojson\", \"kind\": \"land\", \"area\": \"name\"}";
    fixture->settings = "\"bounds\": [0, 0, 120, 40]";
}

Test(painted, a_part_goes_to_the_generator_and_back_with_its_keys) {
    MapFixture *fixture = painted_by_hand(true);
    hand_over(fixture, 4);
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
    const AtlasPlace *place = in_square(fixture, LEVEL_LOCATION, 5);
    cr_expect_str_eq(place->key, "town_5");
    cr_expect_eq(place->color, color(fixture, 5));
    cr_expect_str_eq(in_square(fixture, LEVEL_PROVINCE, 5)->key, "right");
    cr_expect_eq(map_fixture_record(fixture, LEVEL_LOCATION, "town_5")->facts.match, MATCH_CENTER);
    cr_expect_eq(in_square(fixture, LEVEL_LOCATION, 3)->pixels, SIDE * SIDE);
    fixture->layers = HAND_LAYER;
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
}

static void pin_in_fifth_square(MapFixture *fixture, const char *key) {
    map_fixture_set(fixture,
                    "\"bounds\": [0, 0, 120, 40], \"pins\": [{\"key\": \"%s\", \"at\": [90, 10]}]",
                    key);
}

Test(painted, a_pinned_location_is_taken_over_by_its_color) {
    MapFixture *fixture = painted_by_hand(false);
    hand_over(fixture, 4);
    pin_in_fifth_square(fixture, "town_5");
    map_fixture_build(fixture);
    cr_expect_eq(map_fixture_record(fixture, LEVEL_LOCATION, "town_5")->facts.match, MATCH_NAME);
    fixture->layers = HAND_LAYER;
    expect_no_key_comes_or_goes(map_fixture_build(fixture));
    cr_expect_str_eq(in_square(fixture, LEVEL_LOCATION, 5)->key, "town_5");
}

Test(painted, a_pin_cannot_have_the_key_of_a_painted_location) {
    MapFixture *fixture = painted_by_hand(true);
    hand_over(fixture, 4);
    pin_in_fifth_square(fixture, "troy");
    map_fixture_build(fixture);
    edit_table("10,town_1", ",troy");
    map_fixture_refuse(fixture, "key-held");
    map_fixture_forget(fixture);
    map_fixture_refuse(fixture, "key-held");
}

Test(painted, a_generated_locations_color_cannot_be_painted_elsewhere) {
    MapFixture *fixture = painted_by_hand(false);
    hand_over(fixture, 4);
    map_fixture_build(fixture);
    map_fixture_paint(fixture, 6, (Box){0, 0, 4, 4});
    map_fixture_refuse(fixture, "color-held");
}

Test(painted, a_crumb_of_the_old_color_or_a_speck_on_the_center_takes_no_key) {
    for (int i = 0; i < 2; i++) {
        MapFixture *fixture = map_fixture_create(SQUARES * SIDE, 2 * SIDE);
        uint32_t old_color = new_color(fixture);
        map_fixture_paint(fixture, old_color, square(2));
        fixture->layers = "{\"locations\": \"areas.png\"}";
        fixture->unchecked = true;
        map_fixture_build(fixture);
        const AtlasPlace *old = in_square(fixture, LEVEL_LOCATION, 2);
        Point at = old->center;
        map_fixture_paint(fixture, new_color(fixture), square(2));
        map_fixture_paint(fixture, i ? new_color(fixture) : old_color,
                          (Box){at.x, at.y, at.x + 2, at.y + 2});
        map_fixture_build(fixture);
        cr_expect_eq(map_fixture_find(fixture, LEVEL_LOCATION, old->key)->pixels, SIDE * SIDE - 4);
        map_fixture_forget(fixture);
    }
}
