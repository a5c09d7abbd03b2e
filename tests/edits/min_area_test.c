// What "min_area" decides, and that it stays decided.
#include "random_map.h"

SUITE(min_area);

enum { WIDTH = 200, HEIGHT = 100, SHIRE = 1, PARISH = 2, SERIES = 11 };

// Shire has ground for 30 locations of 100 pixels, and Parish beside it for 2.
static MapFixture *shire_and_parish(void) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_add(fixture, (Row){KIND_LAND, "Shire", .region = "Realm"});
    map_fixture_add(fixture, (Row){KIND_LAND, "Parish", .region = "Realm"});
    map_fixture_paint(fixture, SHIRE, (Box){10, 10, 90, 50});
    map_fixture_paint(fixture, PARISH, (Box){70, 10, 90, 20});
    fixture->unchecked = true;
    return fixture;
}

static const Changes *build_with(MapFixture *fixture, uint32_t land, uint32_t min_area) {
    map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": 8}, \"min_area\": %u", land,
                    min_area);
    return map_fixture_build(fixture);
}

static bool has_parish(const MapFixture *fixture) {
    return map_fixture_find(fixture, LEVEL_AREA, "parish");
}

Test(min_area, a_ledger_keeps_its_locations_and_the_key_comes_back) {
    for (int without_outlines = 0; without_outlines <= 1; without_outlines++) {
        MapFixture *fixture = shire_and_parish();
        fixture->options.without_outlines = without_outlines;
        build_with(fixture, 32, 0);
        uint32_t id = map_fixture_find(fixture, LEVEL_AREA, "parish")->id;
        const Changes *changes = build_with(fixture, 32, 3);
        cr_expect(map_fixture_record(fixture, LEVEL_AREA, "parish")->facts.dormant);
        cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 80, 15)->key, "shire");
        cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
        cr_expect_null(diag_find(fixture->diags, DIAG_UNPAINTED_AREA));
        changes = build_with(fixture, 32, without_outlines ? 0 : 1);
        cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 0);
        cr_expect_eq(map_fixture_at(fixture, LEVEL_AREA, 80, 15)->id, id);
        map_fixture_forget(fixture);
    }
}

Test(min_area, an_area_wakes_and_joins_only_past_the_dead_band) {
    static const struct {
        int32_t bottom; // Parish has a location's ground for each 5 rows
        bool is_there;
    } STEPS[] = {{20, false}, {26, false}, {28, false}, {30, true},
                 {24, true},  {22, true},  {20, false}};
    MapFixture *fixture = shire_and_parish();
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        map_fixture_paint(fixture, SHIRE, (Box){70, 10, 90, 50});
        map_fixture_paint(fixture, PARISH, (Box){70, 10, 90, STEPS[i].bottom});
        build_with(fixture, 32, 3);
        cr_expect_eq(has_parish(fixture), STEPS[i].is_there, "step %zu", i);
    }
}

Test(min_area, only_a_large_change_of_the_count_has_a_say) {
    MapFixture *fixture = shire_and_parish();
    build_with(fixture, 46, 3);
    build_with(fixture, 52, 3);
    cr_expect_not(has_parish(fixture));
    build_with(fixture, 64, 3);
    cr_expect(has_parish(fixture));
    fixture->options.max_retired = 100;
    build_with(fixture, 44, 3);
    cr_expect(has_parish(fixture));
}

Test(min_area, far_land_a_brighter_density_and_a_finer_canvas_flip_nothing) {
    for (uint32_t min_area = 2; min_area <= 3; min_area++) {
        MapFixture *fixture = shire_and_parish();
        build_with(fixture, 36, min_area);
        cr_assert_eq(has_parish(fixture), min_area == 2);
        uint32_t far = map_fixture_add(fixture, (Row){KIND_LAND, "Far", .region = "Abroad"});
        map_fixture_paint(fixture, far, (Box){120, 5, 195, 95});
        build_with(fixture, 36, min_area);
        cr_expect_eq(has_parish(fixture), min_area == 2);
        map_fixture_shade(fixture, 255, (Box){0, 0, WIDTH, HEIGHT});
        build_with(fixture, 36, min_area);
        cr_expect_eq(has_parish(fixture), min_area == 2);
        map_fixture_reframe(fixture, 2 * WIDTH, 2 * HEIGHT, 2, (Point){0, 0});
        map_fixture_set(fixture, "%s, \"canvas\": {\"scale\": 2}", fixture->settings);
        map_fixture_build(fixture);
        cr_expect_eq(has_parish(fixture), min_area == 2);
        map_fixture_forget(fixture);
    }
}

Test(min_area, an_area_that_was_renamed_by_hand_stays) {
    MapFixture *fixture = shire_and_parish();
    build_with(fixture, 32, 0);
    test_mapc(0, "edit", "rename", "area/parish", "Glebe");
    build_with(fixture, 32, 3);
    cr_expect(has_parish(fixture));
}

Test(min_area, an_edit_holds_the_area_under_it_as_it_is) {
    for (uint32_t before = 0; before <= 3; before += 3) {
        MapFixture *fixture = shire_and_parish();
        build_with(fixture, 32, before);
        const char *key = map_fixture_at(fixture, LEVEL_LOCATION, 88, 12)->key;
        test_mapc(0, "edit", "split", key);
        fixture->unrelated = true;
        build_with(fixture, 32, 3 - before);
        cr_expect_eq(has_parish(fixture), before == 0);
        cr_expect_null(diag_find(fixture->diags, DIAG_STALE_EDIT));
        map_fixture_forget(fixture);
        test_write_text("edits.txt", "");
    }
}

// 12 x 8 areas of 5 x 5 pixels: ground for 24 locations.
static MapFixture *parishes(void) {
    MapFixture *fixture = map_fixture_create(80, 60);
    for (int32_t i = 0; i < 96; i++) {
        const char *name = string_format(test_arena(), "Parish %d", i);
        Point at = {10 + 5 * (i % 12), 10 + 5 * (i / 12)};
        map_fixture_paint(fixture,
                          map_fixture_add(fixture, (Row){KIND_LAND, name, .region = "Realm"}),
                          (Box){at.x, at.y, at.x + 5, at.y + 5});
    }
    fixture->unchecked = true;
    return fixture;
}

Test(min_area, many_small_areas_make_a_few_even_ones_in_any_order_of_rows) {
    MapFixture *fixture = parishes();
    build_with(fixture, 24, 3);
    const Atlas *atlas = &fixture->built.atlas;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_AREA]; i++) {
        const AtlasPlace *area = &atlas->places[LEVEL_AREA][i];
        cr_expect(area->kind == KIND_SEA || (area->pixels >= 300 && area->pixels <= 750),
                  "%s has %d pixels", area->key, (int)area->pixels);
    }
    Slice ledger = test_read(test_path("keys.jsonl"));
    map_fixture_forget(fixture);
    fixture->reverse_legend = true;
    build_with(fixture, 24, 3);
    cr_expect(slice_equal(ledger, test_read(test_path("keys.jsonl"))));
}

Test(min_area, the_members_of_a_host_that_is_flooded_find_another) {
    MapFixture *fixture = parishes();
    build_with(fixture, 24, 3);
    const char *host = map_fixture_at(fixture, LEVEL_AREA, 40, 30)->name;
    for (int32_t i = 0; i < fixture->width * fixture->height; i++) {
        bool is_host = string_equal(fixture->rows.items[fixture->paint[i]].area, host);
        fixture->paint[i] = is_host ? OCEAN : fixture->paint[i];
    }
    build_with(fixture, 24, 3);
    const Atlas *atlas = &fixture->built.atlas;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_AREA]; i++) {
        cr_expect_geq(atlas->places[LEVEL_AREA][i].pixels, 225);
        cr_expect_not(string_equal(atlas->places[LEVEL_AREA][i].name, host));
    }
}

static void prepare(RandomMap *map, uint32_t min_area) {
    random_map_prepare(map);
    map_fixture_set(map->fixture, "%s, \"rules\": 2, \"min_area\": %u", map->fixture->settings,
                    min_area);
}

// The fixture checks that a second build changes nothing.
Test(min_area, every_build_of_a_random_series_is_final) {
    for (uint64_t seed = 1; seed <= SERIES; seed++) {
        RandomMap *map = random_map_create(seed);
        map->fixture->options.without_outlines = seed % 4 == 3;
        for (uint32_t step = 0; step < 20; step++) {
            RandomMap *next = random_map_copy(map);
            if (step) {
                random_map_edit(next, 1000 * seed + step);
            }
            next->fixture->reverse_legend = step % 2;
            prepare(next, (uint32_t)(seed + step / 6) % 5);
            if (!step || !map_fixture_is_refused(next->fixture)) {
                map_fixture_build(next->fixture);
                map = next;
            }
        }
        map_fixture_forget(map->fixture);
    }
}
