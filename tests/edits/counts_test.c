// Counts, targets, density, redraws and overrides: what the designer asks for in so many words.
#include "map_fixture.h"

SUITE(counts);

static const Changes *build_with(MapFixture *fixture, const char *more) {
    fixture->settings =
        string_format(test_arena(), "\"locations\": {\"land\": 80, \"sea\": 20}, %s", more);
    return map_fixture_build(fixture);
}

static void expect_heirs(const Changes *changes, const char *reason) {
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
        cr_expect_not_null(record->facts.heir, "%s has no heir", record->key);
        cr_expect(record->level != LEVEL_LOCATION || string_equal(record->facts.reason, reason));
    }
}

Test(counts, a_raised_count_only_adds) {
    MapFixture *fixture = map_fixture_of_two_areas();
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 80);
    fixture->settings = "\"locations\": {\"land\": 131, \"sea\": 21}";
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 131);
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, NULL), 21);
    for (uint32_t i = 0; i < changes->lists[CHANGE_NEW].count; i++) {
        cr_expect_not_null(changes->lists[CHANGE_NEW].items[i].after->facts.origin);
    }
}

Test(counts, a_lowered_count_retires_the_difference) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->settings = "\"locations\": {\"land\": 51, \"sea\": 20}";
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 29);
    cr_expect_eq(changes->lists[CHANGE_NEW].count, 0);
    expect_heirs(changes, "thinned");
}

Test(counts, a_raise_that_edits_have_overtaken_retires_nothing) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, EAST, (Box){120, 30, 150, 60});
    map_fixture_build(fixture);
    cr_expect_eq(fixture->built.goals.items[0].actual, 89);
    fixture->settings = "\"locations\": {\"land\": 82, \"sea\": 20}";
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
}

Test(counts, a_count_below_the_minimum_is_a_warning) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->settings = "\"locations\": {\"land\": 1}";
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "count-too-low");
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 2);
}

Test(counts, every_pixel_can_be_a_location) {
    MapFixture *fixture = map_fixture_create(12, 9);
    fixture->settings = "\"locations\": {\"sea\": 500}";
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "count-too-high");
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, NULL), 108);
}

Test(counts, nested_targets_are_met_within_the_first_count) {
    MapFixture *fixture = map_fixture_create(160, 60);
    const char *names[] = {"A", "B", "C"};
    for (int32_t i = 0; i < 3; i++) {
        Row row = {KIND_LAND, names[i], .region = i < 2 ? "Two" : "One"};
        map_fixture_paint(fixture, map_fixture_add(fixture, row),
                          (Box){5 + 50 * i, 5, 55 + 50 * i, 55});
    }
    build_with(fixture, "\"targets\": {\"region/two\": 63, \"area/a\": 7}");
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "a"), 7);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "b"), 56);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "c"), 17);
}

Test(counts, a_later_target_touches_its_own_ground_only) {
    MapFixture *fixture = map_fixture_of_two_areas();
    cr_expect_eq(
        build_with(fixture, "\"targets\": {\"area/west\": 55}")->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 95);
    expect_heirs(build_with(fixture, "\"targets\": {\"area/west\": 30}"), "thinned");
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "west"), 30);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, "east"), 40);
    const Changes *changes = build_with(fixture, "\"seed\": 0");
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    fixture->settings = "\"targets\": {\"area/wets\": 30}";
    expect_contains(map_fixture_refuse(fixture, "unknown-target")->hint, "west");
}

Test(counts, density_adds_and_removes_where_it_changes) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_shade(fixture, 200, (Box){0, 0, 60, 100});
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_geq(map_fixture_count(fixture, KIND_LAND, "west"), 76);
    cr_expect_leq(map_fixture_count(fixture, KIND_LAND, "west"), 80);
    map_fixture_shade(fixture, 50, (Box){60, 0, 160, 100});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_geq(map_fixture_count(fixture, KIND_LAND, "east"), 20);
    cr_expect_leq(map_fixture_count(fixture, KIND_LAND, "east"),
                  25); // no location more than doubles
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 0);
    expect_heirs(changes, "thinned");
}

Test(counts, province_size_splits_but_never_merges) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t before = fixture->built.atlas.counts[LEVEL_PROVINCE];
    cr_expect_eq(before, 25);
    cr_expect_eq(build_with(fixture, "\"province_size\": 2")->lists[CHANGE_RETIRED].count, 0);
    cr_expect_geq(fixture->built.atlas.counts[LEVEL_PROVINCE], 45);
    cr_expect_eq(build_with(fixture, "\"province_size\": 9")->lists[CHANGE_RETIRED].count, 0);
    test_expect_diag(fixture->diags, "provinces-kept");
}

Test(counts, a_redraw_replaces_one_part) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Point center = map_fixture_at(fixture, LEVEL_LOCATION, 30, 50)->center;
    PUSH(test_arena(), fixture->options.redraw, "area/west");
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 40);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 40);
    cr_expect_eq(count_of(changes, LEVEL_PROVINCE, CHANGE_RETIRED), 10);
    cr_expect_eq(count_of(changes, LEVEL_AREA, CHANGE_RETIRED), 0);
    cr_expect_not(point_equal(center, map_fixture_at(fixture, LEVEL_LOCATION, 30, 50)->center));
    expect_heirs(changes, "redrawn");
    const char *key = map_fixture_at(fixture, LEVEL_LOCATION, 80, 50)->key;
    PUSH(test_arena(), fixture->options.redraw, string_format(test_arena(), "location/%s", key));
    changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 1);
    cr_expect_eq(changes->lists[CHANGE_NEW].count, 1);
    PUSH(test_arena(), fixture->options.redraw, "area/wets");
    expect_contains(map_fixture_refuse(fixture, "unknown-key")->hint, "west");
}

static const char * override(const char *type, const AtlasPlace *location, const AtlasPlace *to) {
    return string_format(test_arena(), "\"overrides\": [{\"%s\": \"%s\", \"to\": \"%s\"}]", type,
                         location->key, to->key);
}

Test(counts, a_location_moves_to_another_province_by_hand) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const AtlasPlace *location = map_fixture_at(fixture, LEVEL_LOCATION, 12, 12);
    const AtlasPlace *province = map_fixture_at(fixture, LEVEL_PROVINCE, 55, 85);
    const AtlasPlace *foreign = map_fixture_at(fixture, LEVEL_PROVINCE, 100, 50);
    cr_expect_eq(
        build_with(fixture, override("move", location, province))->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 12, 12)->key, province->key);
    fixture->settings = override("move", location, foreign);
    map_fixture_refuse(fixture, "bad-override");
}

Test(counts, a_move_that_an_edit_has_overtaken_stays_a_warning) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const AtlasPlace *location = map_fixture_at(fixture, LEVEL_LOCATION, 12, 12);
    build_with(fixture,
               override("move", location, map_fixture_at(fixture, LEVEL_PROVINCE, 55, 85)));
    map_fixture_paint(fixture, EAST, (Box){10, 10, 60, 30});
    for (int build = 0; build < 2; build++) {
        map_fixture_build(fixture);
        test_expect_diag(fixture->diags, "stale-override");
    }
}

Test(counts, two_locations_are_joined_by_hand) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const AtlasPlace *host = map_fixture_at(fixture, LEVEL_LOCATION, 10, 10);
    const AtlasPlace *guest = host;
    for (int32_t x = 10; guest == host; x++) {
        guest = map_fixture_at(fixture, LEVEL_LOCATION, x, 10);
    }
    fixture->settings = override("join", map_fixture_at(fixture, LEVEL_LOCATION, 55, 85), host);
    map_fixture_refuse(fixture, "bad-override");
    const Changes *changes = build_with(fixture, override("join", guest, host));
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 1);
    cr_expect_eq(changes->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_LOCATION, guest->key)->facts.heir,
                     host->key);
    cr_expect_eq(map_fixture_find(fixture, LEVEL_LOCATION, host->key)->pixels,
                 host->pixels + guest->pixels);
}
