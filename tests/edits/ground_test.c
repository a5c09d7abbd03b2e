// Edits of the painted ground, and what each may cost.
#include "map_fixture.h"

SUITE(ground);

static void expect_within(const Changes *changes, ChangeType type, Box box) {
    for (uint32_t i = 0; i < changes->lists[type].count; i++) {
        const Record *record = changes->lists[type].items[i].after;
        Point at = record->facts.center;
        cr_expect(at.x >= box.x0 && at.x < box.x1 && at.y >= box.y0 && at.y < box.y1,
                  "%s is %s at %d,%d", record->key, CHANGE_NAMES[type], at.x, at.y);
    }
}

Test(ground, reordering_recoloring_and_reseeding_change_nothing) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Slice before = test_read(test_path("build/hierarchy.json"));
    fixture->reverse_legend = true;
    fixture->rows.items[WEST].color = 0xabcdef;
    fixture->settings = "\"seed\": 99, \"locations\": {\"land\": 80, \"sea\": 20}";
    map_fixture_build(fixture);
    cr_expect_not(fixture->built.changes_ledger);
    cr_expect(slice_is(before, test_read(test_path("build/hierarchy.json")).bytes));
}

Test(ground, a_moved_border_changes_parents_and_retires_nothing) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, WEST, (Box){60, 10, 80, 90});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    // Only a location that the border halves gives a new one.
    cr_expect_leq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 3);
    expect_within(changes, CHANGE_NEW, (Box){70, 10, 90, 90});
    cr_expect_gt(count_of(changes, LEVEL_PROVINCE, CHANGE_REPARENTED), 0);
    cr_expect_geq(map_fixture_count(fixture, KIND_LAND, "west"), 52);
}

Test(ground, a_split_area_keeps_its_locations_and_provinces) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t south = map_fixture_add(fixture, (Row){KIND_LAND, "South", .region = "Realm"});
    map_fixture_paint(fixture, south, (Box){10, 50, 60, 90});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "south")->facts.origin, "west");
}

Test(ground, merged_areas_retire_one_name_only) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, WEST, (Box){60, 10, 110, 90});
    fixture->rows.items[EAST].removed = true;
    fixture->options.retire_names = true;
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 1);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "east")->facts.heir, "west");
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "east")->facts.reason, "merged");
}

Test(ground, an_area_moves_to_another_region_alone) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[EAST].region = "March";
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(changes->lists[CHANGE_REPARENTED].count, 1);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_REGION, 80, 50)->key, "march");
}

Test(ground, a_raised_island_costs_only_the_sea_under_it) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Box island = {120, 30, 150, 60};
    map_fixture_paint(fixture, EAST, island);
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 89);
    expect_within(changes, CHANGE_NEW, island);
    expect_within(changes, CHANGE_RETIRED, island);
}

Test(ground, a_drained_sea_is_filled_at_the_usual_size) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, EAST, (Box){110, 10, 150, 90});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_geq(map_fixture_count(fixture, KIND_LAND, NULL), 108);
    cr_expect_leq(map_fixture_count(fixture, KIND_LAND, NULL), 112);
    expect_within(changes, CHANGE_NEW, (Box){108, 0, 160, 100});
    expect_within(changes, CHANGE_RETIRED, (Box){110, 10, 150, 90});
}

Test(ground, a_flooded_coast_passes_its_keys_to_ground) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Box flood = {10, 10, 28, 90};
    map_fixture_paint(fixture, OCEAN, flood);
    const Changes *changes = map_fixture_build(fixture);
    cr_assert_gt(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 0);
    expect_within(changes, CHANGE_RETIRED, flood);
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
        cr_expect_str_eq(record->facts.reason, "painted over");
        cr_expect_eq(map_fixture_find(fixture, record->level, record->facts.heir)->kind, KIND_LAND);
    }
}

Test(ground, a_pond_on_a_center_moves_it_and_keeps_the_key) {
    MapFixture *fixture = map_fixture_of_two_areas();
    AtlasPlace old = *map_fixture_at(fixture, LEVEL_LOCATION, 35, 50);
    Point at = old.center;
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_LAKE}),
                      (Box){at.x - 1, at.y - 1, at.x + 2, at.y + 2});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 1);
    cr_expect_not(point_equal(map_fixture_find(fixture, LEVEL_LOCATION, old.key)->center, at));
}

Test(ground, an_undone_edit_gets_new_keys) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Box island = {130, 40, 138, 48};
    map_fixture_paint(fixture, EAST, island);
    map_fixture_build(fixture);
    AtlasPlace first = *map_fixture_at(fixture, LEVEL_LOCATION, 134, 44);
    map_fixture_paint(fixture, OCEAN, island);
    map_fixture_build(fixture);
    map_fixture_paint(fixture, EAST, island);
    map_fixture_build(fixture);
    const AtlasPlace *second = map_fixture_at(fixture, LEVEL_LOCATION, 134, 44);
    cr_expect_str_neq(second->key, first.key);
    cr_expect(second->id != first.id && second->color != first.color);
}

Test(ground, small_edits_that_walk_a_key_away_are_told) {
    MapFixture *fixture = map_fixture_create(100, 30);
    uint32_t isle = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Isle"});
    uint32_t builds = 0;
    for (int32_t x = 5; builds == 0 || !diag_find(fixture->diags, DIAG_STRAYED_KEY);
         x += 2, builds++) {
        cr_assert_lt(x, 40);
        map_fixture_paint(fixture, OCEAN, (Box){0, 0, 100, 30});
        map_fixture_paint(fixture, isle, (Box){x, 10, x + 10, 20});
        cr_assert_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    }
    cr_expect_gt(builds, 5);
}

Test(ground, a_location_crosses_the_seam_only_if_the_map_wraps) {
    MapFixture *fixture = map_fixture_create(100, 30);
    uint32_t isle = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Isle"});
    map_fixture_paint(fixture, isle, (Box){0, 10, 6, 20});
    map_fixture_paint(fixture, isle, (Box){94, 10, 100, 20});
    fixture->wrap = true;
    map_fixture_build(fixture);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 1);
    fixture->wrap = false;
    map_fixture_build(fixture);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAND, NULL), 2);
}

Test(ground, slivers_join_their_hosts) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, WEST, (Box){150, 50, 152, 52});
    map_fixture_paint(fixture, WEST, (Box){80, 50, 82, 52});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Puddle"}),
                      (Box){30, 30, 32, 32});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Rock"}),
                      (Box){140, 20, 141, 21});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 150, 50)->key, "west");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 80, 50)->key, "east");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 30, 30)->key, "west");
    cr_expect_eq(map_fixture_at(fixture, LEVEL_LOCATION, 140, 20)->pixels, 1);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 1);
    expect_contains(test_expect_diag(fixture->diags, "tiny-water")->message, "Puddle");
}

Test(ground, maps_of_one_pixel_or_one_kind_compile) {
    MapFixture *fixture = map_fixture_create(1, 1);
    fixture->wrap = true;
    cr_expect_eq(map_fixture_build(fixture)->levels[LEVEL_SUBCONTINENT].live, 1);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_IMPASSABLE}),
                      (Box){0, 0, 1, 1});
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 5);
    cr_expect_eq(map_fixture_count(fixture, KIND_IMPASSABLE, NULL), 1);
}

Test(ground, a_bare_picture_gets_a_full_hierarchy) {
    MapFixture *fixture = map_fixture_create(240, 160);
    fixture->rows.items[OCEAN].area = NULL;
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_LAND}),
                      (Box){10, 10, 230, 150});
    fixture->settings = "\"locations\": {\"land\": 1024, \"sea\": 8}";
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->levels[LEVEL_PROVINCE].live, 256 + 2);
    cr_expect_eq(changes->levels[LEVEL_AREA].live, 32 + 1);
    cr_expect_eq(changes->levels[LEVEL_REGION].live, 4 + 1);
    cr_expect_eq(changes->levels[LEVEL_SUBCONTINENT].live, 1 + 1);
    cr_expect_eq(changes->levels[LEVEL_CONTINENT].live, 0);
}
