// Keys follow their places when the canvas is extended, cropped or scaled.
#include "map_fixture.h"

SUITE(canvas);

static void set(MapFixture *fixture, const char *more) {
    fixture->settings =
        string_format(test_arena(), "\"locations\": {\"land\": 80, \"sea\": 20}, %s", more);
}

Test(canvas, another_size_is_never_guessed_at) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_reframe(fixture, 320, 200, 2, (Point){0, 0});
    expect_contains(map_fixture_refuse(fixture, "canvas-mismatch")->hint,
                    "{\"offset\": [0, 0], \"scale\": [2, 2]}");
}

Test(canvas, a_doubled_resolution_keeps_every_key) {
    MapFixture *fixture = map_fixture_of_two_areas();
    AtlasPlace old = *map_fixture_at(fixture, LEVEL_LOCATION, 40, 40);
    map_fixture_reframe(fixture, 320, 200, 2, (Point){0, 0});
    set(fixture, "\"canvas\": {\"scale\": [2, 2]}");
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_eq(changes->lists[CHANGE_MOVED].count, 0);
    cr_expect_str_eq(
        map_fixture_at(fixture, LEVEL_LOCATION, 2 * old.center.x, 2 * old.center.y)->key, old.key);
    test_expect_diag(fixture->diags, "canvas-changed");
    set(fixture, "\"seed\": 0");
    map_fixture_build(fixture);
    cr_expect_not(fixture->built.changes_ledger);
}

Test(canvas, an_extension_only_adds) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *key = map_fixture_at(fixture, LEVEL_LOCATION, 40, 40)->key;
    map_fixture_reframe(fixture, 260, 130, 1, (Point){100, 30});
    set(fixture, "\"canvas\": {\"offset\": [100, 30]}");
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 140, 70)->key, key);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 80);
    // The water that is added is open, and so has large locations.
    cr_expect_gt(map_fixture_count(fixture, KIND_SEA, NULL), 25);
}

Test(canvas, a_crop_by_bounds_retires_what_is_cut_off) {
    MapFixture *fixture = map_fixture_of_two_areas();
    set(fixture, "\"bounds\": [0, 0, 16, 10]");
    map_fixture_build(fixture);
    const char *key = map_fixture_at(fixture, LEVEL_LOCATION, 80, 40)->key;
    map_fixture_reframe(fixture, 120, 80, 1, (Point){-40, -20});
    set(fixture, "\"bounds\": [4, 0, 16, 8]");
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_LOCATION, 40, 20)->key, key);
    cr_assert_gt(changes->lists[CHANGE_RETIRED].count, 0);
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        cr_expect_str_eq(changes->lists[CHANGE_RETIRED].items[i].after->facts.reason, "cropped");
    }
    set(fixture, "\"bounds\": [4, 0, 16, 8], \"canvas\": {\"offset\": [5, 5]}");
    expect_contains(map_fixture_refuse(fixture, "canvas-mismatch")->message, "[-40, -20]");
}

Test(canvas, another_name_for_the_same_longitudes_moves_nothing) {
    MapFixture *fixture = map_fixture_of_two_areas();
    static const char *const BOUNDS[] = {"170, 0, 190", "-190, 0, -170", "170, 0, -170"};
    uint64_t pixels = runmap_hash(&fixture->built.atlas.owners, 0);
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++) {
        set(fixture, string_format(test_arena(), "\"bounds\": [%s, 10]", BOUNDS[i]));
        map_fixture_build(fixture);
        cr_expect_eq(runmap_hash(&fixture->built.atlas.owners, 0), pixels);
        cr_expect_null(diag_find(fixture->diags, DIAG_CANVAS_CHANGED));
    }
}

Test(canvas, a_step_is_recorded_only_where_it_matters) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_reframe(fixture, 160, 100, 1, (Point){20, 0});
    fixture->wrap = true;
    set(fixture, "\"canvas\": {\"offset\": [20, 0]}");
    cr_expect_eq(ledger_frame(map_fixture_build(fixture)->ledger)->step, STEP_DIRECT);
    fixture->wrap = false;
    cr_expect_eq(ledger_frame(map_fixture_build(fixture)->ledger)->step, STEP_PLACED);
}

// East lies at both ends, so its keys would find their own area if they came round.
Test(canvas, a_region_cut_from_a_world_does_not_come_round) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->wrap = fixture->unchecked = true;
    map_fixture_build(fixture);
    fixture->wrap = false;
    map_fixture_reframe(fixture, 50, 100, 1, (Point){-60, 0});
    set(fixture, "\"canvas\": {\"offset\": [-60, 0]}");
    fixture->options.retire_names = true;
    map_fixture_build(fixture);
    const char *key = map_fixture_at(fixture, LEVEL_LOCATION, 2, 50)->key;
    set(fixture, "\"canvas\": {\"offset\": [-85, 0]}");
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_LOCATION, key)->facts.reason, "cropped");
}
