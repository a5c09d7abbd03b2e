// Hand-painted locations under the ledger's care.
#include "studio.h"

SUITE(painted);

// Six 20 x 20 squares of land in a row above a strip of sea. The studio's rows serve as colors.
enum { SIDE = 20, SQUARES = 6 };

#define HAND_LAYER "{\"locations\": \"areas.png\", \"definitions\": \"table.csv\"}"

static uint32_t color(const Studio *studio, uint32_t row) {
    return studio->rows.items[row].color;
}

static Box square(int32_t number) {
    return (Box){(number - 1) * SIDE, 0, number * SIDE, SIDE};
}

static const AtlasPlace *in_square(const Studio *studio, Level level, int32_t number) {
    return studio_at(studio, level, (number - 1) * SIDE + SIDE / 2, SIDE / 2);
}

static uint32_t new_color(Studio *studio) {
    return studio_add(studio, (Row){.kind = KIND_LAND});
}

static void write_table(const Studio *studio, bool keyed, const char *more) {
    Text text = {.arena = test_arena()};
    text_addf(&text, "color,kind,id,key,name,province,area\n#%06x,sea,,,,,\n",
              color(studio, OCEAN));
    for (uint32_t i = 1; i <= SQUARES; i++) {
        text_addf(&text, "#%06x,land,", color(studio, i));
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

static Studio *painted_by_hand(bool keyed) {
    Studio *studio = studio_create(SQUARES * SIDE, 2 * SIDE);
    for (int32_t i = 1; i <= SQUARES; i++) {
        studio_paint(studio, new_color(studio), square(i));
    }
    studio->layers = HAND_LAYER;
    studio->unchecked = true;
    write_table(studio, keyed, "");
    studio_build(studio);
    return studio;
}

static void expect_no_key_comes_or_goes(const Changes *changes) {
    cr_expect_eq(changes->lists[CHANGE_NEW].count + changes->lists[CHANGE_RETIRED].count, 0);
}

Test(painted, colors_keys_ids_names_and_parents_are_taken_as_they_are) {
    Studio *studio = painted_by_hand(true);
    const AtlasPlace *place = in_square(studio, LEVEL_LOCATION, 4);
    cr_expect_str_eq(place->key, "town_4");
    cr_expect_str_eq(place->name, "Town 4");
    cr_expect(place->id == 40 && place->color == color(studio, 4) && place->pixels == SIDE * SIDE);
    cr_expect_str_eq(in_square(studio, LEVEL_PROVINCE, 4)->key, "right");
    cr_expect_str_eq(in_square(studio, LEVEL_AREA, 4)->key, "realm");
    cr_expect_eq(studio_at(studio, LEVEL_LOCATION, 0, SIDE)->id, 61);
}

Test(painted, one_pixel_or_scattered_parts_are_one_location) {
    Studio *studio = painted_by_hand(true);
    studio_paint(studio, 1, (Box){110, 30, 112, 32});
    studio_paint(studio, new_color(studio), (Box){45, 5, 46, 6});
    cr_expect_eq(count_of(studio_build(studio), LEVEL_LOCATION, CHANGE_NEW), 1);
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 110, 30)->key, "town_1");
    cr_expect_eq(studio_at(studio, LEVEL_LOCATION, 45, 5)->pixels, 1);
}

Test(painted, a_repainted_color_keeps_its_key_and_its_line) {
    for (int keyed = 0; keyed <= 1; keyed++) {
        Studio *studio = painted_by_hand(keyed);
        for (int again = 0; again < 2; again++) {
            uint32_t fresh = new_color(studio);
            studio_paint(studio, fresh, square(2));
            expect_no_key_comes_or_goes(studio_build(studio));
            const AtlasPlace *place = in_square(studio, LEVEL_LOCATION, 2);
            cr_expect_str_eq(place->key, "town_2");
            cr_expect_str_eq(place->name, "Town 2");
            cr_expect_eq(place->color, color(studio, fresh));
        }
        studio_forget(studio);
    }
}

Test(painted, without_keys_two_places_may_trade_colors) {
    Studio *studio = painted_by_hand(false);
    studio_paint(studio, 2, square(1));
    studio_paint(studio, 1, square(2));
    expect_no_key_comes_or_goes(studio_build(studio));
    cr_expect_str_eq(in_square(studio, LEVEL_LOCATION, 1)->key, "town_1");
}

Test(painted, a_border_may_move_over_a_center) {
    Studio *studio = painted_by_hand(false);
    studio_paint(studio, 1, (Box){20, 0, 34, SIDE});
    studio_paint(studio, 2, (Box){40, 0, 54, SIDE});
    expect_no_key_comes_or_goes(studio_build(studio));
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 45, 5)->key, "town_2");
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 57, 5)->key, "town_3");
}

Test(painted, a_split_issues_a_key_that_takes_after_its_origin) {
    Studio *studio = painted_by_hand(true);
    studio_paint(studio, new_color(studio), (Box){60, 8, 80, SIDE});
    const Changes *changes = studio_build(studio);
    cr_expect(changes->lists[CHANGE_NEW].count == 1 && changes->lists[CHANGE_RETIRED].count == 0);
    const AtlasPlace *half = studio_at(studio, LEVEL_LOCATION, 70, 15);
    cr_expect(half->kind == KIND_LAND && half->id == 62);
    cr_expect_str_eq(studio_record(studio, LEVEL_LOCATION, half->key)->facts.origin, "town_4");
    cr_expect_str_eq(studio_at(studio, LEVEL_PROVINCE, 70, 15)->key, "right");
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 70, 2)->key, "town_4");
}

Test(painted, a_merge_retires_a_key_for_good) {
    Studio *studio = painted_by_hand(true);
    studio_paint(studio, 5, square(6));
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 1);
    const Facts *gone = &studio_record(studio, LEVEL_LOCATION, "town_6")->facts;
    cr_expect_str_eq(gone->heir, "town_5");
    cr_expect_str_eq(gone->reason, "merged");
    studio_paint(studio, 6, square(6));
    cr_expect_eq(studio_refuse(studio, "retired-name")->where.line, 8);
    edit_table("60,town_6", ",");
    studio_build(studio);
    cr_expect_str_neq(in_square(studio, LEVEL_LOCATION, 6)->key, "town_6");
    cr_expect_eq(in_square(studio, LEVEL_LOCATION, 6)->color, color(studio, 6));
}

Test(painted, a_slip_in_the_table_burns_nothing) {
    Studio *studio = painted_by_hand(true);
    edit_table("30,town_3", "31,town_3");
    studio_refuse(studio, "id-changed");
    edit_table("31,town_3", "30,twon_3");
    studio_refuse(studio, "id-held");
    edit_table("30,twon_3", ",twon_3");
    studio_refuse(studio, "name-retires");
    studio->options.retire_names = true;
    studio_build(studio);
    cr_expect_str_eq(studio_record(studio, LEVEL_LOCATION, "town_3")->facts.heir, "twon_3");
}

Test(painted, a_renamed_province_keeps_its_key) {
    Studio *studio = painted_by_hand(true);
    edit_table("Left", "Western");
    edit_table("Right", "Left");
    edit_table("Western", "Far Left");
    expect_no_key_comes_or_goes(studio_build(studio));
    cr_expect_str_eq(in_square(studio, LEVEL_PROVINCE, 1)->key, "left");
    cr_expect_str_eq(in_square(studio, LEVEL_PROVINCE, 4)->name, "Left");
}

Test(painted, a_province_holds_one_kind) {
    Studio *studio = painted_by_hand(true);
    edit_table("land,20", "impassable,20");
    studio_refuse(studio, "mixed-province");
}

// Lays generated land of the same area over the squares from `first` on.
static void hand_over(Studio *studio, int32_t first) {
    int32_t x = (first - 1) * SIDE;
    test_write_text(
        "part.geojson",
        string_format(test_arena(),
                      "{\"type\": \"Feature\", \"properties\": {\"name\": \"Realm\"}, "
                      "\"geometry\": {\"type\": \"Polygon\", "
                      "\"coordinates\": [[[%d, 20], [120, 20], [120, 40], [%d, 40], [%d, 20]]]}}",
                      x, x, x));
    studio->layers =
        HAND_LAYER ", {\"geojson\": \"part.geojson\", \"kind\": \"land\", \"area\": \"name\"}";
    studio->settings = "\"bounds\": [0, 0, 120, 40]";
}

Test(painted, a_part_goes_to_the_generator_and_back_with_its_keys) {
    Studio *studio = painted_by_hand(true);
    hand_over(studio, 4);
    expect_no_key_comes_or_goes(studio_build(studio));
    const AtlasPlace *place = in_square(studio, LEVEL_LOCATION, 5);
    cr_expect_str_eq(place->key, "town_5");
    cr_expect_eq(place->color, color(studio, 5));
    cr_expect_str_eq(in_square(studio, LEVEL_PROVINCE, 5)->key, "right");
    cr_expect_eq(studio_record(studio, LEVEL_LOCATION, "town_5")->facts.match, MATCH_CENTER);
    cr_expect_eq(in_square(studio, LEVEL_LOCATION, 3)->pixels, SIDE * SIDE);
    studio->layers = HAND_LAYER;
    expect_no_key_comes_or_goes(studio_build(studio));
}

static void pin_in_fifth_square(Studio *studio, const char *key) {
    studio_set(studio,
               "\"bounds\": [0, 0, 120, 40], \"pins\": [{\"key\": \"%s\", \"at\": [90, 10]}]", key);
}

Test(painted, a_pinned_location_is_taken_over_by_its_color) {
    Studio *studio = painted_by_hand(false);
    hand_over(studio, 4);
    pin_in_fifth_square(studio, "town_5");
    studio_build(studio);
    cr_expect_eq(studio_record(studio, LEVEL_LOCATION, "town_5")->facts.match, MATCH_NAME);
    studio->layers = HAND_LAYER;
    expect_no_key_comes_or_goes(studio_build(studio));
    cr_expect_str_eq(in_square(studio, LEVEL_LOCATION, 5)->key, "town_5");
}

Test(painted, a_pin_cannot_have_the_key_of_a_painted_location) {
    Studio *studio = painted_by_hand(true);
    hand_over(studio, 4);
    pin_in_fifth_square(studio, "troy");
    studio_build(studio);
    edit_table("10,town_1", ",troy");
    studio_refuse(studio, "key-held");
    studio_forget(studio);
    studio_refuse(studio, "key-held");
}

Test(painted, a_generated_locations_color_cannot_be_painted_elsewhere) {
    Studio *studio = painted_by_hand(false);
    hand_over(studio, 4);
    studio_build(studio);
    studio_paint(studio, 6, (Box){0, 0, 4, 4});
    studio_refuse(studio, "color-held");
}
