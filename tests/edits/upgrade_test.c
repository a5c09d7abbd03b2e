// `mapc upgrade` from the command line.
#include "map_fixture.h"

#include "os/file.h"

SUITE(upgrade);

static const char *contents(const char *name) {
    return test_read(test_path(name)).bytes;
}

static MapFixture *without_outlines(void) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    fixture->options.without_outlines = true;
    map_fixture_build(fixture);
    return fixture;
}

Test(upgrade, it_appends_once_and_changes_no_output) {
    without_outlines();
    const char *ledger = contents("keys.jsonl");
    const char *hierarchy = contents("build/hierarchy.json");
    Slice picture = test_read(test_path("build/locations.png"));
    expect_contains(test_mapc(0, "upgrade", "--dry-run").out, "Nothing was written");
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
    expect_contains(test_mapc(0, "upgrade").out, "outlines of 100 locations, at revision 2");
    const char *upgraded = contents("keys.jsonl");
    cr_expect(strncmp(upgraded, ledger, strlen(ledger)) == 0 && strstr(upgraded, "\"outline\":"));
    expect_contains(test_mapc(0, "upgrade").out, "has outlines already");
    expect_contains(test_mapc(0, "upgrade", "--json").out, "\"changes_ledger\": false");
    test_mapc(0, "build", "--locked");
    cr_expect_str_eq(contents("keys.jsonl"), upgraded);
    cr_expect_str_eq(contents("build/hierarchy.json"), hierarchy);
    cr_expect(slice_equal(test_read(test_path("build/locations.png")), picture));
}

Test(upgrade, until_then_an_edit_records_no_outline) {
    MapFixture *fixture = without_outlines();
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 30, 90});
    cr_expect_gt(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    const char *const words[] = {"\"outline\"", "\"to\"", "\"from\"", "\"wander\"", "\"town\""};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        cr_expect_null(strstr(contents("keys.jsonl"), words[i]), "%s", words[i]);
    }
}

Test(upgrade, a_ledger_that_is_behind_or_missing_is_refused) {
    MapFixture *fixture = without_outlines();
    const char *ledger = contents("keys.jsonl");
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 30, 90});
    map_fixture_save(fixture);
    expect_contains(test_mapc(1, "upgrade").err, "run mapc build first");
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
    map_fixture_forget(fixture);
    expect_contains(test_mapc(2, "upgrade").err, "no ledger to upgrade");
    cr_expect_not(file_exists(test_path("keys.jsonl")));
}
