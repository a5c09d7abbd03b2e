// Edits on generated ground, and what later builds leave of them.
#include "shires.h"

#include "edits/map_fixture.h"

SUITE(generated);

static const char *key_at(const BuildResult *map, Level level, int32_t x, int32_t y) {
    return place_at(map, level, x, y)->key;
}

#define editf(...) edit(string_format(test_arena(), __VA_ARGS__))

static void expect_box_of(const BuildResult *map, const char *key, Box box) {
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            cr_assert_str_eq(key_at(map, LEVEL_LOCATION, x, y), key, "at %d,%d", x, y);
        }
    }
}

// The location in West that gets the box 52,46 to 66,52, which reaches into East.
static const char *give_across_the_border(void) {
    const char *key = key_at(settled(), LEVEL_LOCATION, 57, 49);
    editf("give %s --polygon 52,46 66,46 66,52 52,52", key);
    return key;
}

static void build(const MapFixture *fixture) {
    map_fixture_save(fixture);
    test_mapc(0, "build");
}

Test(generated, a_border_by_hand_outlasts_counts_density_and_wander) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *key = give_across_the_border();
    int64_t pixels = place_called(settled(), LEVEL_LOCATION, key)->pixels;
    map_fixture_shade(fixture, 250, (Box){40, 30, 80, 70});
    fixture->settings = "\"locations\": {\"land\": 200, \"sea\": 20}, \"wander\": 90";
    build(fixture);
    const BuildResult *map = settled();
    expect_box_of(map, key, (Box){52, 46, 66, 52});
    cr_expect_eq(place_called(map, LEVEL_LOCATION, key)->pixels, pixels);
    cr_expect_str_eq(key_at(map, LEVEL_AREA, 65, 50), "west");
}

Test(generated, a_bay_takes_only_its_own_pixels_of_an_edit) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *key = give_across_the_border();
    map_fixture_paint(fixture, OCEAN, (Box){64, 0, 70, 60});
    build(fixture);
    const BuildResult *map = settled();
    expect_box_of(map, key, (Box){52, 46, 64, 52});
    cr_expect_eq(place_at(map, LEVEL_LOCATION, 65, 50)->kind, KIND_SEA);
}

Test(generated, edits_follow_a_larger_canvas) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *key = give_across_the_border();
    const char *moved = key_at(settled(), LEVEL_LOCATION, 20, 20);
    editf("move %s east", moved);
    editf("kind %s impassable", key_at(settled(), LEVEL_LOCATION, 90, 70));
    map_fixture_reframe(fixture, 320, 200, 2, (Point){0, 0});
    map_fixture_set(fixture, "%s, \"canvas\": {\"scale\": [2, 2]}", fixture->settings);
    build(fixture);
    const BuildResult *map = settled();
    expect_box_of(map, key, (Box){104, 92, 132, 104});
    cr_expect_str_eq(key_at(map, LEVEL_AREA, 40, 40), "east");
    cr_expect_eq(place_at(map, LEVEL_LOCATION, 180, 140)->kind, KIND_IMPASSABLE);
}

Test(generated, a_moved_province_keeps_a_location_that_is_taken_over_by_hand) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const AtlasPlace *province = place_at(settled(), LEVEL_PROVINCE, 30, 50);
    editf("move province/%s east", province->key);
    Copy copy = copy_open();
    uint32_t color = copy.pixels[50 * copy.width + 30];
    for (int32_t i = 0; i < copy.width * copy.height; i++) {
        copy.pixels[i] = copy.pixels[i] == color ? color : NONE;
    }
    copy_save(copy);
    fixture->layers = PAINTED_AREAS_LAYER ", {\"locations\": \"copy.png\"}";
    build(fixture);
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, province->key)->pixels, province->pixels);
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, province->key), "east");
}

Test(generated, a_redraw_leaves_the_border_of_a_group_that_was_made_by_hand) {
    map_fixture_of_two_areas();
    const BuildResult *map = settled();
    editf("group area Galatia %s", key_at(map, LEVEL_PROVINCE, 30, 30));
    editf("group province Lydia %s %s", key_at(map, LEVEL_LOCATION, 30, 75),
          key_at(map, LEVEL_LOCATION, 40, 75));
    map = settled();
    int64_t galatia = place_called(map, LEVEL_AREA, "galatia")->pixels;
    int64_t lydia = place_called(map, LEVEL_PROVINCE, "lydia")->pixels;
    const char *const parts[] = {"area/galatia", "area/west", "region/realm", "province/lydia"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        test_mapc(0, "build", "--redraw", parts[i]);
        map = settled();
        cr_expect_eq(place_called(map, LEVEL_AREA, "galatia")->pixels, galatia, "%s", parts[i]);
        cr_expect_eq(place_called(map, LEVEL_PROVINCE, "lydia")->pixels, lydia, "%s", parts[i]);
    }
}

Test(generated, a_ledger_without_outlines_must_be_upgraded_first) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    fixture->options.without_outlines = true;
    map_fixture_build(fixture);
    expect_refusal(2, "rename west Occident", "mapc upgrade");
    test_mapc(0, "upgrade");
    edit("rename west Occident");
    cr_expect_str_eq(place_called(settled(), LEVEL_AREA, "west")->name, "Occident");
}

Test(generated, a_lower_count_spares_what_was_named_or_rekeyed) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const Atlas *atlas = &fixture->built.atlas;
    Text lines = {.arena = test_arena()};
    Indexes ids = {0};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i += 5) {
        const AtlasPlace *place = &atlas->places[LEVEL_LOCATION][i];
        text_addf(&lines, "%s location/%s mine_%u\n", i % 2 ? "rename" : "rekey", place->key, i);
        PUSH(test_arena(), ids, i);
    }
    test_write("edits.txt", text_slice(&lines));
    build(fixture);
    fixture->settings = "\"locations\": {\"land\": 40, \"sea\": 10}";
    map_fixture_save(fixture);
    test_mapc(0, "build", "--max-retired", "100");
    const BuildResult *map = settled();
    cr_expect_lt(map->atlas.counts[LEVEL_LOCATION], 70);
    FOR_VALUES (i, ids) {
        place_called(map, LEVEL_LOCATION,
                     i % 2 ? atlas->places[LEVEL_LOCATION][i].key
                           : string_format(test_arena(), "mine_%u", i));
    }
}

Test(generated, a_province_across_two_areas_stays_in_its_own_when_its_center_drowns) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const BuildResult *map = settled();
    const AtlasPlace *western = place_at(map, LEVEL_LOCATION, 58, 50);
    editf("group province March %s %s %s", western->key, key_at(map, LEVEL_LOCATION, 62, 50),
          key_at(map, LEVEL_LOCATION, 72, 50));
    Point at = western->center;
    map_fixture_paint(fixture, OCEAN, (Box){at.x - 2, at.y - 2, at.x + 2, at.y + 2});
    build(fixture);
    cr_expect_str_eq(parent_key(settled(), LEVEL_PROVINCE, "march"), "west");
}
