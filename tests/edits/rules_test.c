// Which rules a build goes by.
#include "map_fixture.h"

SUITE(rules);

static const char COUNTS[] = "\"locations\": {\"land\": 80, \"sea\": 20}";

static int32_t rules_of_next_build(const MapFixture *fixture) {
    map_fixture_save(fixture);
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.dry_run = true;
    Diagnostics *diags = test_diags();
    const LoadedBuild *loaded =
        build_load(test_arena(), &options, transaction_begin(test_arena(), NULL, diags), diags);
    test_expect_no_failure(diags);
    return loaded->map.rules;
}

static MapFixture *with_rules_1(bool without_outlines) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    map_fixture_set(fixture, "%s%s", COUNTS, without_outlines ? "" : ", \"rules\": 1");
    fixture->options.without_outlines = without_outlines;
    map_fixture_build(fixture);
    map_fixture_set(fixture, "%s", COUNTS);
    return fixture;
}

Test(rules, a_new_ledger_takes_the_latest_and_keeps_them) {
    MapFixture *fixture = map_fixture_of_two_areas();
    cr_expect_eq(rules_of_next_build(fixture), LATEST_RULES);
    map_fixture_forget(fixture);
    cr_expect_eq(rules_of_next_build(fixture), LATEST_RULES);
}

static void expect_rules_1_until_asked(MapFixture *fixture) {
    cr_expect_eq(rules_of_next_build(fixture), RULES_1);
    test_mapc(0, "upgrade");
    cr_expect_eq(rules_of_next_build(fixture), RULES_1);
    test_mapc(0, "build", "--locked");

    map_fixture_set(fixture, "%s, \"rules\": 2", COUNTS);
    map_fixture_save(fixture);
    test_mapc(1, "build", "--locked");
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED), 0);
    map_fixture_set(fixture, "%s", COUNTS);
    cr_expect_eq(rules_of_next_build(fixture), RULES_2);
    test_mapc(0, "build", "--locked");
}

Test(rules, an_older_ledger_keeps_its_own_until_it_is_asked) {
    expect_rules_1_until_asked(with_rules_1(false));
}

Test(rules, an_upgrade_does_not_ask) {
    expect_rules_1_until_asked(with_rules_1(true));
}

Test(rules, a_name_cannot_pass_for_them) {
    MapFixture *fixture = with_rules_1(false);
    map_fixture_save(fixture);
    test_mapc(0, "edit", "rename", "area/west", "\"quota\":\"rules\",\"count\":2");
    cr_expect_eq(rules_of_next_build(fixture), RULES_1);
}

Test(rules, they_neither_go_back_nor_ahead) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_set(fixture, "%s, \"rules\": 1", COUNTS);
    map_fixture_refuse(fixture, "older-rules");
    map_fixture_set(fixture, "%s, \"rules\": %d", COUNTS, LATEST_RULES + 1);
    map_fixture_refuse(fixture, "unknown-format");
}
