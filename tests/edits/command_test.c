// `mapc build` from the command line: flags, statuses, and what is left on disk.
#include "map_fixture.h"

#include "os/file.h"
#include "os/transaction.h"

#include <cJSON.h>

SUITE(command);

static const char *contents(const char *name) {
    return test_read(test_path(name)).bytes;
}

static MapFixture *map_fixture_with_a_flood(void) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 30, 90});
    map_fixture_save(fixture);
    return fixture;
}

Test(command, dry_run_locked_and_max_retired_write_nothing) {
    map_fixture_with_a_flood();
    const char *ledger = contents("keys.jsonl");
    expect_contains(test_mapc(0, "build", "--dry-run", "--out", "new").out, "painted over");
    expect_contains(test_mapc(1, "build", "--locked", "--out", "new").err, "--locked");
    expect_contains(test_mapc(1, "build", "--max-retired", "3", "--out=new").err, "limit is 3");
    cr_expect_not(file_exists(test_path("new")));
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
    test_mapc(0, "build");
    test_mapc(0, "build", "--locked", "--out", "new");
    cr_expect_str_eq(contents("new/hierarchy.json"), contents("build/hierarchy.json"));
}

Test(command, a_draft_leaves_the_ledger_and_the_outputs_alone) {
    MapFixture *fixture = map_fixture_with_a_flood();
    fixture->rows.items[EAST].area = "Eats";
    map_fixture_save(fixture);
    const char *ledger = contents("keys.jsonl");
    const char *hierarchy = contents("build/hierarchy.json");
    expect_contains(test_mapc(0, "build", "--draft").err, "warning: the sources no longer name");
    expect_contains(contents("build/draft/hierarchy.json"), "\"eats\"");
    cr_expect(file_exists(test_path("build/draft/preview.png")));
    cr_expect(file_exists(test_path("build/draft/map.pack")));
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
    cr_expect_str_eq(contents("build/hierarchy.json"), hierarchy);
}

Test(command, the_default_limit_is_a_fifth_and_at_least_a_hundred) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->settings = "\"locations\": {\"land\": 980, \"sea\": 20}";
    map_fixture_build(fixture);
    fixture->settings = "\"locations\": {\"land\": 779, \"sea\": 20}";
    expect_contains(map_fixture_refuse(fixture, "too-many-retired")->message, "limit is 200");
    fixture->settings = "\"locations\": {\"land\": 780, \"sea\": 20}";
    map_fixture_build(fixture);
}

Test(command, json_counts_this_change) {
    map_fixture_with_a_flood();
    cJSON *report = cJSON_ParseWithOpts(test_mapc(0, "build", "--json").out, NULL, true);
    cr_assert_not_null(report);
    const cJSON *tally = cJSON_GetObjectItem(cJSON_GetObjectItem(report, "levels"), "location");
    int retired = cJSON_GetObjectItem(tally, "retired")->valueint;
    cr_expect_gt(retired, 0);
    cr_expect_eq(cJSON_GetObjectItem(tally, "kept")->valueint, 100 - retired);
    const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "retired"), 0);
    cr_expect_str_eq(cJSON_GetObjectItem(first, "level")->valuestring, "location");
    cr_expect(cJSON_IsString(cJSON_GetObjectItem(first, "heir")));
    cJSON_Delete(report);
}

Test(command, bad_usage_is_status_2) {
    expect_contains(test_mapc(2, "biuld").err, "did you mean build?");
    expect_contains(test_mapc(2, "build", "--lockd").err, "did you mean --locked?");
    expect_contains(test_mapc(2, "build", "--threads", "0").err, "from 1 to");
    expect_contains(test_mapc(2, "build", "--out").err, "--out takes DIR");
    expect_contains(test_mapc(2, "build", "a", "b").err, "one too many");
    expect_contains(test_mapc(2, "build").err, "map.json");
    expect_contains(test_mapc(0, "build", "--help").out, "--retire-names");
}

Test(command, a_damaged_ledger_is_refused_with_its_line) {
    map_fixture_of_two_areas();
    char *ledger = slice_copy(test_arena(), test_read(test_path("keys.jsonl")));
    strstr(ledger, "\"west\"")[1] = 'b';
    test_write_text("keys.jsonl", ledger);
    expect_contains(test_mapc(2, "build").err, "keys.jsonl:2:");
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
}

Test(command, a_held_lock_is_status_3) {
    map_fixture_with_a_flood();
    cr_assert(transaction_lock(transaction_begin(test_arena(), NULL, test_diags()),
                               test_path("keys.jsonl")));
    expect_contains(test_mapc(3, "build").err, "another process");
}

Test(command, an_output_that_cannot_be_written_leaves_the_ledger) {
    map_fixture_with_a_flood();
    const char *ledger = contents("keys.jsonl");
    test_write_text("blocked/preview.png/file", "");
    test_mapc(3, "build", "--out", "blocked");
    cr_expect_str_eq(contents("keys.jsonl"), ledger);
    cr_expect_not(file_exists(test_path("blocked/locations.png")));
}

Test(command, an_output_never_replaces_an_input) {
    map_fixture_of_two_areas();
    expect_contains(test_mapc(2, "build", "--ledger", "build/hierarchy.json").err, "overwrite");
}

Test(command, names_stay_text_on_a_terminal_and_in_annotations) {
    MapFixture *fixture = map_fixture_create(20, 20);
    const char right_to_left[] = {'\xe2', '\x80', '\xae', 0};
    const char *name = string_format(test_arena(), "50%% %s off", right_to_left);
    map_fixture_add(fixture, (Row){KIND_LAND, .area = name});
    map_fixture_save(fixture);
    expect_contains(test_mapc(0, "build").err, "50% \\u202e off");
    expect_contains(test_mapc(0, "build", "--github").err,
                    "::warning file=legend.csv,line=3,title=unpainted-area::the area \"50%25 ");
}
