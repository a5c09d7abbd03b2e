// Edits of the painted ground, and what each may cost.
#include "studio.h"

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
    Studio *studio = studio_of_two_areas();
    Slice before = test_read(test_path("build/hierarchy.json"));
    studio->reverse_legend = true;
    studio->rows.items[WEST].color = 0xabcdef;
    studio->settings = "\"seed\": 99, \"locations\": {\"land\": 80, \"sea\": 20}";
    studio_build(studio);
    cr_expect_not(studio->built.changes_ledger);
    cr_expect(slice_is(before, test_read(test_path("build/hierarchy.json")).bytes));
}

Test(ground, a_moved_border_changes_parents_and_retires_nothing) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, WEST, (Box){60, 10, 80, 90});
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 0);
    cr_expect_gt(count_of(changes, LEVEL_PROVINCE, CHANGE_REPARENTED), 0);
    cr_expect_geq(studio_count(studio, KIND_LAND, "west"), 52);
}

Test(ground, a_split_area_keeps_its_locations_and_provinces) {
    Studio *studio = studio_of_two_areas();
    uint32_t south = studio_add(studio, (Row){KIND_LAND, "South", .region = "Realm"});
    studio_paint(studio, south, (Box){10, 50, 60, 90});
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "south")->facts.origin, "west");
}

Test(ground, merged_areas_retire_one_name_only) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, WEST, (Box){60, 10, 110, 90});
    studio->rows.items[EAST].removed = true;
    studio->options.retire_names = true;
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 1);
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "east")->facts.heir, "west");
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "east")->facts.reason, "merged");
}

Test(ground, an_area_moves_to_another_region_alone) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[EAST].region = "March";
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(changes->lists[CHANGE_REPARENTED].count, 1);
    cr_expect_str_eq(studio_at(studio, LEVEL_REGION, 80, 50)->key, "march");
}

Test(ground, a_raised_island_costs_only_the_sea_under_it) {
    Studio *studio = studio_of_two_areas();
    Box island = {120, 30, 150, 60};
    studio_paint(studio, EAST, island);
    const Changes *changes = studio_build(studio);
    cr_expect_eq(studio_count(studio, KIND_LAND, NULL), 89);
    expect_within(changes, CHANGE_NEW, island);
    expect_within(changes, CHANGE_RETIRED, island);
}

Test(ground, a_drained_sea_is_filled_at_the_usual_size) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, EAST, (Box){110, 10, 150, 90});
    const Changes *changes = studio_build(studio);
    cr_expect_geq(studio_count(studio, KIND_LAND, NULL), 108);
    cr_expect_leq(studio_count(studio, KIND_LAND, NULL), 112);
    expect_within(changes, CHANGE_NEW, (Box){108, 0, 160, 100});
    expect_within(changes, CHANGE_RETIRED, (Box){110, 10, 150, 90});
}

Test(ground, a_flooded_coast_passes_its_keys_to_ground) {
    Studio *studio = studio_of_two_areas();
    Box flood = {10, 10, 28, 90};
    studio_paint(studio, OCEAN, flood);
    const Changes *changes = studio_build(studio);
    cr_assert_gt(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 0);
    expect_within(changes, CHANGE_RETIRED, flood);
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
        cr_expect_str_eq(record->facts.reason, "painted over");
        cr_expect_eq(studio_find(studio, record->level, record->facts.heir)->kind, KIND_LAND);
    }
}

Test(ground, a_pond_on_a_center_moves_it_and_keeps_the_key) {
    Studio *studio = studio_of_two_areas();
    AtlasPlace old = *studio_at(studio, LEVEL_LOCATION, 35, 50);
    Point at = old.center;
    studio_paint(studio, studio_add(studio, (Row){.kind = KIND_LAKE}),
                 (Box){at.x - 1, at.y - 1, at.x + 2, at.y + 2});
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 1);
    cr_expect_not(point_equal(studio_find(studio, LEVEL_LOCATION, old.key)->center, at));
}

Test(ground, an_undone_edit_gets_new_keys) {
    Studio *studio = studio_of_two_areas();
    Box island = {130, 40, 138, 48};
    studio_paint(studio, EAST, island);
    studio_build(studio);
    AtlasPlace first = *studio_at(studio, LEVEL_LOCATION, 134, 44);
    studio_paint(studio, OCEAN, island);
    studio_build(studio);
    studio_paint(studio, EAST, island);
    studio_build(studio);
    const AtlasPlace *second = studio_at(studio, LEVEL_LOCATION, 134, 44);
    cr_expect_str_neq(second->key, first.key);
    cr_expect(second->id != first.id && second->color != first.color);
}

Test(ground, small_edits_that_walk_a_key_away_are_told) {
    Studio *studio = studio_create(100, 30);
    uint32_t isle = studio_add(studio, (Row){KIND_LAND, .area = "Isle"});
    uint32_t builds = 0;
    for (int32_t x = 5; builds == 0 || !diag_find(studio->diags, "strayed-key"); x += 2, builds++) {
        cr_assert_lt(x, 40);
        studio_paint(studio, OCEAN, (Box){0, 0, 100, 30});
        studio_paint(studio, isle, (Box){x, 10, x + 10, 20});
        cr_assert_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    }
    cr_expect_gt(builds, 5);
}

Test(ground, a_location_crosses_the_seam_only_if_the_map_wraps) {
    Studio *studio = studio_create(100, 30);
    uint32_t isle = studio_add(studio, (Row){KIND_LAND, .area = "Isle"});
    studio_paint(studio, isle, (Box){0, 10, 6, 20});
    studio_paint(studio, isle, (Box){94, 10, 100, 20});
    studio->wrap = true;
    studio_build(studio);
    cr_expect_eq(studio_count(studio, KIND_LAND, NULL), 1);
    studio->wrap = false;
    studio_build(studio);
    cr_expect_eq(studio_count(studio, KIND_LAND, NULL), 2);
}

Test(ground, slivers_join_their_hosts) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, WEST, (Box){150, 50, 152, 52});
    studio_paint(studio, WEST, (Box){80, 50, 82, 52});
    studio_paint(studio, studio_add(studio, (Row){KIND_LAKE, .area = "Puddle"}),
                 (Box){30, 30, 32, 32});
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .area = "Rock"}),
                 (Box){140, 20, 141, 21});
    const Changes *changes = studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 150, 50)->key, "west");
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 80, 50)->key, "east");
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 30, 30)->key, "west");
    cr_expect_eq(studio_at(studio, LEVEL_LOCATION, 140, 20)->pixels, 1);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 1);
    expect_contains(test_expect_diag(studio->diags, "tiny-water")->message, "Puddle");
}

Test(ground, maps_of_one_pixel_or_one_kind_compile) {
    Studio *studio = studio_create(1, 1);
    studio->wrap = true;
    cr_expect_eq(studio_build(studio)->levels[LEVEL_SUBCONTINENT].live, 1);
    studio_paint(studio, studio_add(studio, (Row){.kind = KIND_IMPASSABLE}), (Box){0, 0, 1, 1});
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 5);
    cr_expect_eq(studio_count(studio, KIND_IMPASSABLE, NULL), 1);
}

Test(ground, a_bare_picture_gets_a_full_hierarchy) {
    Studio *studio = studio_create(240, 160);
    studio->rows.items[OCEAN].area = NULL;
    studio_paint(studio, studio_add(studio, (Row){.kind = KIND_LAND}), (Box){10, 10, 230, 150});
    studio->settings = "\"locations\": {\"land\": 1024, \"sea\": 8}";
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->levels[LEVEL_PROVINCE].live, 256 + 2);
    cr_expect_eq(changes->levels[LEVEL_AREA].live, 32 + 1);
    cr_expect_eq(changes->levels[LEVEL_REGION].live, 4 + 1);
    cr_expect_eq(changes->levels[LEVEL_SUBCONTINENT].live, 1 + 1);
    cr_expect_eq(changes->levels[LEVEL_CONTINENT].live, 0);
}
