// The rules for named land, seas and lakes.
#include "map_fixture.h"

SUITE(names);

Test(names, a_rename_needs_consent_and_passes_to_the_new_name) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[WEST].area = "Occident";
    cr_expect_eq(map_fixture_refuse(fixture, "name-retires")->severity, SEVERITY_GATE);
    fixture->options.retire_names = true;
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 1);
    cr_expect_eq(changes->lists[CHANGE_NEW].count, 1);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "west")->facts.heir, "occident");
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "west")->facts.reason, "renamed");
    fixture->rows.items[WEST].area = "West";
    expect_contains(map_fixture_refuse(fixture, "retired-name")->hint, "\"key\" column");
}

Test(names, a_key_column_renames_for_nothing) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[WEST].area = "Occident";
    fixture->rows.items[WEST].key = "west";
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(map_fixture_find(fixture, LEVEL_AREA, "west")->name, "Occident");
}

Test(names, a_freed_slug_does_not_slip_to_another_place) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[WEST].area = "Occident";
    fixture->rows.items[WEST].key = "west";
    map_fixture_build(fixture);
    fixture->rows.items[WEST].key = NULL;
    fixture->rows.items[EAST].area = "West";
    fixture->options.retire_names = true;
    expect_contains(map_fixture_refuse(fixture, "key-held")->message, "Occident");
}

Test(names, an_unpainted_name_is_dormant_and_comes_back) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t id = map_fixture_find(fixture, LEVEL_AREA, "west")->id;
    map_fixture_paint(fixture, EAST, (Box){10, 10, 60, 90});
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_null(map_fixture_find(fixture, LEVEL_AREA, "west"));
    expect_contains(test_expect_diag(fixture->diags, "unpainted-area")->message, "West");
    map_fixture_paint(fixture, WEST, (Box){130, 40, 145, 55});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_AREA, CHANGE_WOKEN), 1);
    cr_expect_eq(map_fixture_find(fixture, LEVEL_AREA, "west")->id, id);
}

Test(names, all_faults_show_in_one_run) {
    MapFixture *fixture = map_fixture_create(40, 40);
    map_fixture_add(fixture, (Row){KIND_LAND, .area = "São Paulo"});
    map_fixture_add(fixture, (Row){KIND_LAND, .area = "Sao Paulo"});
    map_fixture_add(fixture, (Row){KIND_LAND, "Acre", .region = "North"});
    map_fixture_add(fixture, (Row){KIND_LAND, "Acre", .region = "South"});
    uint32_t unlisted = map_fixture_add(fixture, (Row){KIND_LAND, .removed = true});
    map_fixture_paint(fixture, unlisted, (Box){3, 4, 5, 6});
    const Diagnostic *clash = map_fixture_refuse(fixture, "slug-clash");
    cr_expect_eq(clash->where.line, 4);
    cr_expect_str_eq(clash->message,
                     "the areas \"Sao Paulo\" and \"São Paulo\" (line 3) would both "
                     "get the key sao_paulo");
    cr_expect_eq(test_expect_diag(fixture->diags, "two-parents")->where.line, 6);
    test_expect_diag(fixture->diags, "unknown-color");
}

Test(names, rows_of_one_name_are_one_area_and_fill_in_each_others_parents) {
    MapFixture *fixture = map_fixture_create(60, 30);
    map_fixture_paint(fixture,
                      map_fixture_add(fixture, (Row){KIND_LAND, "Twin", .continent = "Mu"}),
                      (Box){5, 5, 20, 25});
    map_fixture_paint(fixture,
                      map_fixture_add(fixture, (Row){KIND_IMPASSABLE, "Twin", .region = "Pair"}),
                      (Box){35, 5, 50, 25});
    map_fixture_build(fixture);
    cr_expect_eq(map_fixture_at(fixture, LEVEL_AREA, 10, 10),
                 map_fixture_at(fixture, LEVEL_AREA, 40, 10));
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_REGION, 10, 10)->key, "pair");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_CONTINENT, 40, 10)->key, "mu");
    cr_expect_str_neq(map_fixture_at(fixture, LEVEL_CONTINENT, 0, 0)->key, "mu");
}

Test(names, water_yields_a_slug_to_land_and_to_larger_water_for_good) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t small = map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Mere"});
    map_fixture_paint(fixture, small, (Box){20, 20, 24, 24});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Mere"}),
                      (Box){80, 20, 88, 28});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAKE, .area = "West"}),
                      (Box){20, 70, 26, 76});
    map_fixture_build(fixture);
    const char *key = map_fixture_at(fixture, LEVEL_AREA, 21, 21)->key;
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 81, 21)->key, "mere");
    cr_expect_eq(strncmp(key, "mere_", 5), 0);
    cr_expect_eq(strncmp(map_fixture_at(fixture, LEVEL_AREA, 21, 71)->key, "west_", 5), 0);
    map_fixture_paint(fixture, small, (Box){15, 15, 40, 40});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 21, 21)->key, key);
}

Test(names, land_cannot_take_a_slug_that_water_holds) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Ocean"}),
                      (Box){130, 40, 140, 50});
    expect_contains(map_fixture_refuse(fixture, "key-held")->message, "the sea \"Ocean\"");
}

Test(names, a_lake_goes_by_its_name) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t lake = map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Van"});
    map_fixture_paint(fixture, lake, (Box){20, 20, 28, 28});
    map_fixture_build(fixture);
    map_fixture_paint(fixture, WEST, (Box){20, 20, 28, 28});
    map_fixture_paint(fixture, lake, (Box){80, 70, 88, 78});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 84, 74)->key, "van");
    fixture->rows.items[lake].area = "Urmia";
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 1);
    cr_expect_str_eq(map_fixture_record(fixture, LEVEL_AREA, "van")->facts.heir, "urmia");
}

Test(names, a_sea_goes_by_its_center) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[OCEAN].area = "Main";
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    Point center = map_fixture_find(fixture, LEVEL_AREA, "ocean")->center;
    fixture->rows.items[OCEAN].area = "Deep";
    map_fixture_paint(fixture, EAST, (Box){center.x - 9, center.y - 9, center.x + 9, center.y + 9});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_find(fixture, LEVEL_AREA, "ocean")->name, "Deep");
}

Test(names, seas_of_one_name_are_one_only_where_they_touch) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_SEA, .area = "Ocean"}),
                      (Box){140, 0, 160, 100});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_SEA, .area = "Ocean"}),
                      (Box){30, 40, 40, 50});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 150, 50)->key, "ocean");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 0, 0)->key, "ocean");
    cr_expect_str_neq(map_fixture_at(fixture, LEVEL_AREA, 35, 45)->key, "ocean");
}
