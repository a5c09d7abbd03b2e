// "allow" and --strict.
#include "map_fixture.h"

#include "os/file.h"

SUITE(warnings);

// Two valleys, each shut in by a ring of mountains, and each with a pinned location.
static MapFixture *with_valleys(void) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    for (uint32_t row = WEST; row <= EAST; row++) {
        Row peaks = fixture->rows.items[row];
        peaks.kind = KIND_IMPASSABLE;
        int32_t x = row == WEST ? 30 : 100;
        map_fixture_paint(fixture, map_fixture_add(fixture, peaks), (Box){x, 30, x + 30, 60});
        map_fixture_paint(fixture, row, (Box){x + 9, 39, x + 21, 51});
    }
    return fixture;
}

static const char *said(MapFixture *fixture, const char *allow, int status) {
    map_fixture_set(
        fixture,
        "\"locations\": {\"land\": 80, \"sea\": 20}, \"allow\": [%s], \"pins\": ["
        "{\"key\": \"vale\", \"at\": [45, 45]}, {\"key\": \"dale\", \"at\": [115, 45]}]",
        allow);
    map_fixture_save(fixture);
    return test_mapc(status, "build", "--strict").err;
}

#define AT(key) "{\"warning\": \"unreachable-land\", \"key\": \"" key "\"}"

Test(warnings, strict_writes_nothing_until_each_is_allowed) {
    MapFixture *fixture = with_valleys();
    const char *both = said(fixture, "", 1);
    expect_contains(both, "[unreachable-land]");
    expect_contains(both, "vale at");
    expect_contains(both, "there is 1 warning, and --strict");
    const char *one = said(fixture, AT("vale") ", \"scattered-area\"", 1);
    expect_contains(one, "dale at");
    cr_expect_null(strstr(one, "vale at"));
    cr_expect_not(file_exists(test_path("keys.jsonl")) ||
                  file_exists(test_path("build/hierarchy.json")));

    cr_expect_str_empty(said(fixture, AT("vale") ", " AT("location/dale"), 0));
    Slice hierarchy = test_read(test_path("build/hierarchy.json"));
    cr_expect_str_empty(said(fixture, "\"unreachable-land\"", 0));
    said(fixture, "", 1);
    test_mapc(0, "build", "--locked");
    cr_expect(slice_equal(hierarchy, test_read(test_path("build/hierarchy.json"))));
}

Test(warnings, a_strict_edit_says_why_it_stops) {
    said(with_valleys(), "", 1);
    test_mapc(0, "build");
    expect_contains(test_mapc(1, "edit", "rename", "vale", "Vale", "--strict").err, "vale at");
    cr_expect_not(file_exists(test_path("edits.txt")));
}

Test(warnings, a_misspelled_name_is_an_error) {
    MapFixture *fixture = with_valleys();
    expect_contains(said(fixture, "\"unreachable_land\"", 2), "did you mean unreachable-land?");
    expect_contains(said(fixture, "{\"key\": \"vale\"}", 2), "\"warning\"");
}

Test(warnings, neither_an_error_nor_a_gate_can_be_allowed) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_set(fixture, "\"locations\": {\"land\": 80, \"sea\": 20}, "
                             "\"allow\": [\"name-retires\", \"slug-clash\"]");
    fixture->rows.items[EAST].area = "Orient";
    map_fixture_refuse(fixture, "name-retires");
    fixture->rows.items[EAST].area = "Wést";
    map_fixture_refuse(fixture, "slug-clash");
}
