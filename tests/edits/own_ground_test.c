// Edits that must not take a key from its ground or its parents, with outlines and without.
#include "map_fixture.h"

SUITE(own_ground);

enum { WIDTH = 160, HEIGHT = 100, HOME = 1 };

#define COUNTS "\"locations\": {\"land\": 40, \"sea\": 12}"
#define HAND_LAYERS \
    PAINTED_AREAS_LAYER ", {\"locations\": \"hand.png\", \"definitions\": \"hand.csv\"}"

// Runs `check` on a mainland with an island, named and unnamed, with each sort of ledger.
static void for_each_map(void (*check)(MapFixture *fixture)) {
    for (int i = 0; i < 4; i++) {
        MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
        map_fixture_add(fixture, (Row){KIND_LAND, i % 2 ? "Home" : NULL, .region = "Realm"});
        map_fixture_paint(fixture, HOME, (Box){10, 10, 110, 90});
        map_fixture_paint(fixture, HOME, (Box){120, 45, 128, 55});
        fixture->settings = COUNTS ", \"straits\": {\"reach\": 10}";
        fixture->unchecked = true;
        fixture->options.without_outlines = i / 2;
        map_fixture_build(fixture);
        check(fixture);
        map_fixture_forget(fixture);
    }
}

static const AtlasPlace *location(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, y);
}

static void expect_same_tree(const Changes *changes) {
    cr_expect_eq(changes->lists[CHANGE_NEW].count + changes->lists[CHANGE_RETIRED].count +
                     changes->lists[CHANGE_REPARENTED].count,
                 0);
}

static bool is_in(Box box, Point point) {
    return point.x >= box.x0 && point.x < box.x1 && point.y >= box.y0 && point.y < box.y1;
}

// In red: the part of a location that lies in a box.
static void paint_by_hand(MapFixture *fixture, const AtlasPlace *place, Box box,
                          const char *lines) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        Point at = {i % WIDTH, i / WIDTH};
        pixels[i] = is_in(box, at) && location(fixture, at.x, at.y) == place ? 0xff0000 : NONE;
    }
    test_write_png("hand.png", pixels, WIDTH, HEIGHT);
    test_write_text("hand.csv", string_format(test_arena(), "color,kind,name,region\n%s", lines));
    fixture->layers = HAND_LAYERS;
}

static void paint_speck(MapFixture *fixture) {
    const AtlasPlace *old = location(fixture, 60, 50);
    Point center = old->center;
    paint_by_hand(fixture, old, (Box){center.x - 3, center.y - 3, center.x + 4, center.y + 4},
                  "#ff0000,impassable,Peak,\n");
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    const AtlasPlace *now = map_fixture_find(fixture, LEVEL_LOCATION, old->key);
    cr_expect(now->kind == KIND_LAND && 2 * now->pixels > old->pixels);
    cr_expect_str_eq(location(fixture, center.x, center.y)->key, "peak");
}

Test(own_ground, a_painted_speck_on_a_center_takes_no_key) {
    for_each_map(paint_speck);
}

static void paint_speck_of_an_area(MapFixture *fixture) {
    const AtlasPlace *old = location(fixture, 60, 50);
    Point center = old->center;
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Enclave"}),
                      (Box){center.x - 2, center.y - 2, center.x + 3, center.y + 3});
    map_fixture_build(fixture);
    cr_expect_gt(2 * map_fixture_find(fixture, LEVEL_LOCATION, old->key)->pixels, old->pixels);
    cr_expect_str_neq(location(fixture, center.x, center.y)->key, old->key);
}

Test(own_ground, a_speck_of_another_area_on_a_center_takes_no_key) {
    for_each_map(paint_speck_of_an_area);
}

// With no line, with a line that names no parent, and with one that names the region.
static void take_over(MapFixture *fixture) {
    const char *const lines[] = {"", "#ff0000,land,Keep,\n", "#ff0000,land,Keep,Realm\n"};
    bool is_named = fixture->rows.items[HOME].area;
    const char *ledger = test_read(test_path("keys.jsonl")).bytes;
    const BuildResult first = fixture->built;
    for (int32_t i = 0; i < (is_named ? 2 : 3) * 3; i++) {
        const AtlasPlace *place = location(fixture, 25 + 49 * (i % 3), 50);
        paint_by_hand(fixture, place, (Box){0, 0, WIDTH, HEIGHT}, lines[i / 3]);
        expect_same_tree(map_fixture_build(fixture));
        map_fixture_forget(fixture);
        test_write_text("keys.jsonl", ledger);
        fixture->built = first;
    }
}

Test(own_ground, taking_a_location_over_regroups_nothing) {
    for_each_map(take_over);
}

static void correct_kind(MapFixture *fixture) {
    paint_by_hand(fixture, location(fixture, 145, 20), (Box){143, 18, 148, 23}, "");
    map_fixture_build(fixture);
    const AtlasPlace *guessed = location(fixture, 145, 20);
    cr_assert_eq(guessed->kind, KIND_SEA);
    test_write_text("hand.csv", "color,kind\n#ff0000,land\n");
    map_fixture_build(fixture);
    cr_expect(location(fixture, 145, 20)->id == guessed->id &&
              location(fixture, 145, 20)->kind == KIND_LAND);
}

Test(own_ground, a_kind_that_is_corrected_in_the_table_keeps_the_id) {
    for_each_map(correct_kind);
}

static void draw_short_line(MapFixture *fixture) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = is_in((Box){14, 50, 17, 51}, (Point){i % WIDTH, i / WIDTH}) ? 0 : 0xffffff;
    }
    test_write_png("lines.png", pixels, WIDTH, HEIGHT);
    cr_assert_gt(map_fixture_at(fixture, LEVEL_PROVINCE, 124, 50)->pixels, 80);
    fixture->layers = PAINTED_AREAS_LAYER ", {\"borders\": \"lines.png\"}";
    expect_same_tree(map_fixture_build(fixture));
}

Test(own_ground, a_short_line_regroups_no_island) {
    for_each_map(draw_short_line);
}

static void change_brightness(MapFixture *fixture) {
    map_fixture_shade(fixture, 255, (Box){0, 0, WIDTH, HEIGHT});
    expect_same_tree(map_fixture_build(fixture));
    map_fixture_shade(fixture, 30, (Box){0, 0, WIDTH, HEIGHT});
    expect_same_tree(map_fixture_build(fixture));
    // Another picture altogether moves locations to where it is brighter, and keeps their number.
    map_fixture_shade(fixture, 80, (Box){0, 0, WIDTH, HEIGHT});
    map_fixture_shade(fixture, 240, (Box){0, 0, 60, HEIGHT});
    cr_expect_geq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW), 8);
    uint32_t count = map_fixture_count(fixture, KIND_LAND, NULL);
    cr_expect(count >= 37 && count <= 43, "%u", count);
}

Test(own_ground, the_overall_brightness_of_the_density_changes_nothing) {
    for_each_map(change_brightness);
}

static void name_a_bay(MapFixture *fixture) {
    Point center = map_fixture_find(fixture, LEVEL_AREA, "ocean")->center;
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_SEA, .area = "Bay"}),
                      (Box){center.x - 2, center.y - 2, center.x + 3, center.y + 3});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_find(fixture, LEVEL_AREA, "ocean")->name, "Ocean");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, center.x, center.y)->key, "bay");
}

Test(own_ground, a_small_sea_on_the_center_of_a_large_one_takes_no_key) {
    for_each_map(name_a_bay);
}

// map_fixture_build() checks that a second build adds nothing.
static void overtake_a_move(MapFixture *fixture) {
    const AtlasPlace *moved = location(fixture, 60, 50);
    int32_t x = 60;
    while (location(fixture, x, 50)->parent == moved->parent) {
        x--;
    }
    map_fixture_set(fixture, COUNTS ", \"overrides\": [{\"move\": \"%s\", \"to\": \"%s\"}]",
                    moved->key, map_fixture_at(fixture, LEVEL_PROVINCE, x, 50)->key);
    uint32_t enclave = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Enclave"});
    map_fixture_build(fixture);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        if (string_equal(location(fixture, i % WIDTH, i / WIDTH)->key, moved->key)) {
            fixture->paint[i] = enclave;
        }
    }
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "stale-override");
}

Test(own_ground, an_overtaken_move_settles) {
    for_each_map(overtake_a_move);
}
