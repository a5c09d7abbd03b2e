// The rules for named land, seas and lakes.
#include "studio.h"

SUITE(names);

Test(names, a_rename_needs_consent_and_passes_to_the_new_name) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[WEST].area = "Occident";
    cr_expect_eq(studio_refuse(studio, "name-retires")->severity, SEVERITY_GATE);
    studio->options.retire_names = true;
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 1);
    cr_expect_eq(changes->lists[CHANGE_NEW].count, 1);
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "west")->facts.heir, "occident");
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "west")->facts.reason, "renamed");
    studio->rows.items[WEST].area = "West";
    expect_contains(studio_refuse(studio, "retired-name")->hint, "\"key\" column");
}

Test(names, a_key_column_renames_for_nothing) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[WEST].area = "Occident";
    studio->rows.items[WEST].key = "west";
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_str_eq(studio_find(studio, LEVEL_AREA, "west")->name, "Occident");
}

Test(names, a_freed_slug_does_not_slip_to_another_place) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[WEST].area = "Occident";
    studio->rows.items[WEST].key = "west";
    studio_build(studio);
    studio->rows.items[WEST].key = NULL;
    studio->rows.items[EAST].area = "West";
    studio->options.retire_names = true;
    expect_contains(studio_refuse(studio, "key-held")->message, "Occident");
}

Test(names, an_unpainted_name_is_dormant_and_comes_back) {
    Studio *studio = studio_of_two_areas();
    uint32_t id = studio_find(studio, LEVEL_AREA, "west")->id;
    studio_paint(studio, EAST, (Box){10, 10, 60, 90});
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_null(studio_find(studio, LEVEL_AREA, "west"));
    expect_contains(test_expect_diag(studio->diags, "unpainted-area")->message, "West");
    studio_paint(studio, WEST, (Box){130, 40, 145, 55});
    cr_expect_eq(count_of(studio_build(studio), LEVEL_AREA, CHANGE_WOKEN), 1);
    cr_expect_eq(studio_find(studio, LEVEL_AREA, "west")->id, id);
}

Test(names, all_faults_show_in_one_run) {
    Studio *studio = studio_create(40, 40);
    studio_add(studio, (Row){KIND_LAND, .area = "São Paulo"});
    studio_add(studio, (Row){KIND_LAND, .area = "Sao Paulo"});
    studio_add(studio, (Row){KIND_LAND, "Acre", .region = "North"});
    studio_add(studio, (Row){KIND_LAND, "Acre", .region = "South"});
    uint32_t unlisted = studio_add(studio, (Row){KIND_LAND, .removed = true});
    studio_paint(studio, unlisted, (Box){3, 4, 5, 6});
    const Diagnostic *clash = studio_refuse(studio, "slug-clash");
    cr_expect_eq(clash->where.line, 4);
    cr_expect_str_eq(clash->message,
                     "the areas \"Sao Paulo\" and \"São Paulo\" (line 3) would both "
                     "get the key sao_paulo");
    cr_expect_eq(test_expect_diag(studio->diags, "two-parents")->where.line, 6);
    test_expect_diag(studio->diags, "unknown-color");
}

Test(names, rows_of_one_name_are_one_area_and_fill_in_each_others_parents) {
    Studio *studio = studio_create(60, 30);
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, "Twin", .continent = "Mu"}),
                 (Box){5, 5, 20, 25});
    studio_paint(studio, studio_add(studio, (Row){KIND_IMPASSABLE, "Twin", .region = "Pair"}),
                 (Box){35, 5, 50, 25});
    studio_build(studio);
    cr_expect_eq(studio_at(studio, LEVEL_AREA, 10, 10), studio_at(studio, LEVEL_AREA, 40, 10));
    cr_expect_str_eq(studio_at(studio, LEVEL_REGION, 10, 10)->key, "pair");
    cr_expect_str_eq(studio_at(studio, LEVEL_CONTINENT, 40, 10)->key, "mu");
    cr_expect_str_neq(studio_at(studio, LEVEL_CONTINENT, 0, 0)->key, "mu");
}

Test(names, water_yields_a_slug_to_land_and_to_larger_water_for_good) {
    Studio *studio = studio_of_two_areas();
    uint32_t small = studio_add(studio, (Row){KIND_LAKE, .area = "Mere"});
    studio_paint(studio, small, (Box){20, 20, 24, 24});
    studio_paint(studio, studio_add(studio, (Row){KIND_LAKE, .area = "Mere"}),
                 (Box){80, 20, 88, 28});
    studio_paint(studio, studio_add(studio, (Row){KIND_LAKE, .area = "West"}),
                 (Box){20, 70, 26, 76});
    studio_build(studio);
    const char *key = studio_at(studio, LEVEL_AREA, 21, 21)->key;
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 81, 21)->key, "mere");
    cr_expect_eq(strncmp(key, "mere_", 5), 0);
    cr_expect_eq(strncmp(studio_at(studio, LEVEL_AREA, 21, 71)->key, "west_", 5), 0);
    studio_paint(studio, small, (Box){15, 15, 40, 40});
    studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 21, 21)->key, key);
}

Test(names, land_cannot_take_a_slug_that_water_holds) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .area = "Ocean"}),
                 (Box){130, 40, 140, 50});
    expect_contains(studio_refuse(studio, "key-held")->message, "the sea \"Ocean\"");
}

Test(names, a_lake_goes_by_its_name) {
    Studio *studio = studio_of_two_areas();
    uint32_t lake = studio_add(studio, (Row){KIND_LAKE, .area = "Van"});
    studio_paint(studio, lake, (Box){20, 20, 28, 28});
    studio_build(studio);
    studio_paint(studio, WEST, (Box){20, 20, 28, 28});
    studio_paint(studio, lake, (Box){80, 70, 88, 78});
    studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 84, 74)->key, "van");
    studio->rows.items[lake].area = "Urmia";
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 1);
    cr_expect_str_eq(studio_record(studio, LEVEL_AREA, "van")->facts.heir, "urmia");
}

Test(names, a_sea_goes_by_its_center) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[OCEAN].area = "Main";
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    Point center = studio_find(studio, LEVEL_AREA, "ocean")->center;
    studio->rows.items[OCEAN].area = "Deep";
    studio_paint(studio, EAST, (Box){center.x - 9, center.y - 9, center.x + 9, center.y + 9});
    studio_build(studio);
    cr_expect_str_eq(studio_find(studio, LEVEL_AREA, "ocean")->name, "Deep");
}

Test(names, seas_of_one_name_are_one_only_where_they_touch) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, studio_add(studio, (Row){KIND_SEA, .area = "Ocean"}),
                 (Box){140, 0, 160, 100});
    studio_paint(studio, studio_add(studio, (Row){KIND_SEA, .area = "Ocean"}),
                 (Box){30, 40, 40, 50});
    studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 150, 50)->key, "ocean");
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 0, 0)->key, "ocean");
    cr_expect_str_neq(studio_at(studio, LEVEL_AREA, 35, 45)->key, "ocean");
}
