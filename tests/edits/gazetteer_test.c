// Names from a gazetteer, important places and pins.
#include "studio.h"

SUITE(gazetteer);

#define COUNTS "\"locations\": {\"land\": 80, \"sea\": 20}"
#define NAMES COUNTS ", \"names\": {\"csv\": \"towns.csv\", \"important\": 100}"

static void list_towns(const char *lines) {
    test_write_text("towns.csv", string_format(test_arena(), "name,rank,x,y\n%s", lines));
}

static Studio *with_towns(const char *lines) {
    Studio *studio = studio_of_two_areas();
    studio_forget(studio);
    list_towns(lines);
    studio->settings = NAMES;
    studio_build(studio);
    return studio;
}

static const AtlasPlace *location(const Studio *studio, int32_t x, int32_t y) {
    return studio_at(studio, LEVEL_LOCATION, x, y);
}

Test(gazetteer, a_location_is_born_with_the_name_and_slug_of_its_best_town) {
    Studio *studio = with_towns("Hamlet,1,31,30\nŁódź,50,30,30\nPort,9,8,60\nAtlantis,9,140,50\n");
    cr_expect_str_eq(location(studio, 30, 30)->key, "lodz");
    cr_expect_str_eq(location(studio, 31, 30)->name, "Łódź");
    cr_expect_str_eq(studio_at(studio, LEVEL_PROVINCE, 30, 30)->name, "Łódź");
    cr_expect_str_eq(location(studio, 10, 60)->key, "port");
    cr_expect_str_eq(location(studio, 140, 50)->name, "Ocean");
    cr_expect_eq(studio_count(studio, KIND_LAND, NULL), 80);
}

Test(gazetteer, of_two_namesakes_the_higher_rank_gets_the_slug) {
    Studio *studio = with_towns("Cairo,2,20,20\nCairo,90,90,70\n");
    cr_expect_str_eq(location(studio, 90, 70)->key, "cairo");
    cr_expect_eq(strncmp(location(studio, 20, 20)->key, "cairo_", 6), 0);
}

Test(gazetteer, a_new_name_or_a_late_gazetteer_keeps_the_keys) {
    Studio *studio = with_towns("Byzantium,50,30,30\n");
    const char *unnamed = location(studio, 90, 70)->key;
    list_towns("Istanbul,50,30,30\nAnkara,50,90,70\n");
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(location(studio, 30, 30)->key, "byzantium");
    cr_expect_str_eq(location(studio, 30, 30)->name, "Istanbul");
    cr_expect_str_eq(location(studio, 90, 70)->key, unnamed);
    cr_expect_str_eq(location(studio, 90, 70)->name, "Ankara");
}

Test(gazetteer, important_places_never_share_a_location) {
    uint64_t state = 7;
    Studio *studio = with_towns("First,100,30,30\n");
    Text lines = {.arena = test_arena()};
    text_add(&lines, "First,100,30,30\n");
    Point towns[24];
    for (int i = 0; i < 24; i++) {
        towns[i] = (Point){20 + i, 21 + (int32_t)test_random(&state, 8)};
        text_addf(&lines, "Town %d,%d,%d,%d\n", i, 100 + i, towns[i].x, towns[i].y);
        if (i % 6 == 5) {
            list_towns(lines.bytes);
            cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
        }
    }
    studio_set(studio, "\"locations\": {\"land\": 40, \"sea\": 20}, \"names\": {\"csv\": "
                       "\"towns.csv\", \"important\": 100}");
    cr_expect_eq(count_of(studio_build(studio), LEVEL_LOCATION, CHANGE_NEW), 0);
    for (int i = 0; i < 24; i++) {
        cr_expect_str_eq(location(studio, towns[i].x, towns[i].y)->name,
                         string_format(test_arena(), "Town %d", i));
    }
}

Test(gazetteer, an_important_islet_gets_a_location) {
    Studio *studio = with_towns("Somewhere,1,30,30\n");
    studio_paint(studio, EAST, (Box){140, 50, 142, 52});
    list_towns("Malé,200,140,50\n");
    studio_build(studio);
    cr_expect_str_eq(location(studio, 141, 51)->key, "male");
    cr_expect_eq(location(studio, 141, 51)->pixels, 4);
}

Test(gazetteer, a_town_on_another_rock_leaves_an_atoll_its_location) {
    Studio *studio = with_towns("Somewhere,1,30,30\n");
    uint32_t atoll = studio_add(studio, (Row){KIND_LAND, .area = "Atoll"});
    studio_paint(studio, atoll, (Box){130, 20, 131, 21});
    studio_build(studio);
    studio_paint(studio, atoll, (Box){140, 50, 142, 52});
    list_towns("Malé,200,140,50\n");
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(studio_count(studio, KIND_LAND, "atoll"), 2);
}

Test(gazetteer, a_redraw_spares_a_named_location_unless_it_is_asked_for) {
    Studio *studio = with_towns("Rome,50,30,30\n");
    PUSH(test_arena(), studio->options.redraw, "area/west");
    studio_build(studio);
    cr_expect_not_null(studio_find(studio, LEVEL_LOCATION, "rome"));
    PUSH(test_arena(), studio->options.redraw, "location/rome");
    studio_build(studio);
    cr_expect_null(studio_find(studio, LEVEL_LOCATION, "rome"));
}

static void pin(Studio *studio, const char *key, Point at) {
    studio_set(studio,
               COUNTS ", \"pins\": [{\"key\": \"%s\", \"name\": \"Keep\", \"at\": [%d, %d]}]", key,
               at.x, at.y);
}

Test(gazetteer, a_pin_takes_its_key_along_and_leaves_it_behind) {
    Studio *studio = studio_of_two_areas();
    // Right on a center, which has to make way.
    Point at = location(studio, 30, 30)->center;
    pin(studio, "black_keep", at);
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(location(studio, at.x, at.y)->key, "black_keep");
    cr_expect_str_eq(location(studio, at.x, at.y)->name, "Keep");
    pin(studio, "black_keep", (Point){90, 70});
    cr_expect_eq(count_of(studio_build(studio), LEVEL_LOCATION, CHANGE_RETIRED), 0);
    cr_expect_str_eq(location(studio, 90, 70)->key, "black_keep");
    studio->settings = COUNTS;
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(location(studio, 90, 70)->key, "black_keep");
}

Test(gazetteer, a_pin_that_slipped_into_the_sea_can_be_put_right) {
    Studio *studio = studio_of_two_areas();
    pin(studio, "black_keep", (Point){30, 30});
    studio_build(studio);
    pin(studio, "black_keep", (Point){140, 50});
    studio_build(studio);
    test_expect_diag(studio->diags, "pin-ignored");
    pin(studio, "black_keep", (Point){90, 70});
    studio_build(studio);
    cr_expect_str_eq(location(studio, 90, 70)->key, "black_keep");
}

Test(gazetteer, a_nameless_pin_on_a_town_takes_its_name) {
    Studio *studio = with_towns("Giza,1,31,30\nCairo,200,30,30\n");
    studio->settings = NAMES ", \"pins\": [{\"key\": \"cairo\", \"at\": [30, 30]}]";
    cr_expect_eq(studio_build(studio)->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(location(studio, 30, 30)->key, "cairo");
    cr_expect_str_eq(location(studio, 30, 30)->name, "Cairo");
}

Test(gazetteer, a_pinned_key_retires_only_when_allowed) {
    Studio *studio = studio_of_two_areas();
    pin(studio, "black_keep", (Point){30, 30});
    studio_build(studio);
    studio_paint(studio, OCEAN, (Box){0, 15, 45, 45});
    studio_refuse(studio, "name-retires");
    studio->options.retire_names = true;
    studio_build(studio);
    test_expect_diag(studio->diags, "pin-ignored");
    pin(studio, "black_keep", (Point){90, 70});
    studio_refuse(studio, "retired-name");
}

Test(gazetteer, a_pin_takes_over_a_key_only_on_its_ground) {
    Studio *studio = studio_of_two_areas();
    const AtlasPlace *old = location(studio, 30, 30);
    pin(studio, old->key, (Point){90, 70});
    studio_refuse(studio, "key-held");
    pin(studio, old->key, (Point){old->center.x + 1, old->center.y});
    cr_expect_eq(studio_build(studio)->lists[CHANGE_NEW].count, 0);
    cr_expect_eq(studio_record(studio, LEVEL_LOCATION, old->key)->facts.match, MATCH_NAME);
}
