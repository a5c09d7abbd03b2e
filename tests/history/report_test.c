// mapc report and mapc show.
#include "ledgers.h"

SUITE(report);

// Deal passes to Rye, and Rye to Dover, which has moved.
static void write_life(void) {
    Slice text =
        ledger_fixture_add(ledger_fixture_first(), PLACE("rye", 3, "#000003", "[40,20]")
                                                       RETIRE("location", "deal", "'rye'"));
    write_revision("keys.jsonl", text,
                   RETIRE("location", "rye", "'dover'") SET("location", "dover", "'center':[30,20]")
                       SET("region", "britain", "'name':'=1+1, \\\"Great\\\"'")
                           GROUP("area", "dover", 2, "britain"));
}

Test(report, counts_by_level_kind_and_revision) {
    write_life();
    const cJSON *json = mapc_json(0, "report");
    cr_expect_eq(int_at(json, "levels.location.live"), 1);
    cr_expect_eq(int_at(json, "levels.location.retired"), 2);
    cr_expect_eq(int_at(json, "kinds.land.area.live"), 2);
    cr_expect_eq(int_at(json, "kinds.sea.location.live"), 0);
    cr_expect_eq(int_at(json, "revisions.1.levels.location.live"), 2);
    cr_expect_eq(int_at(json, "revisions.1.levels.location.new"), 1);
    cr_expect_eq(int_at(json, "revisions.2.levels.location.retired"), 1);
    cr_expect_str_eq(text_at(json, "revisions.2.parents.0"), text_at(json, "revisions.1.id"));
    expect_contains(test_mapc(0, "report").out, "location            1        0        2        3");
}

Test(report, each_revision_is_counted_on_its_own_branch) {
    Slice ours = ledger_fixture_add(ledger_fixture_first(), PLACE("rye", 3, "#000003", "[40,20]"));
    Slice theirs = ledger_fixture_add(ledger_fixture_first(), RETIRE("location", "deal", "null"));
    test_write("keys.jsonl", ledger_fixture_merge(ours, theirs, ""));
    const cJSON *json = mapc_json(0, "report");
    cr_expect_eq(int_at(json, "revisions.1.levels.location.live"), 3);
    cr_expect_eq(int_at(json, "revisions.2.levels.location.live"), 1);
    cr_expect_eq(int_at(json, "revisions.3.levels.location.live"), 2);
    expect_contains(test_mapc(0, "report", "--by", "revision").out, "merges 2 and 3");
}

Test(report, by_region_in_each_form) {
    write_life();
    cr_expect_str_eq(test_mapc(0, "report", "--by", "region", "--csv").out,
                     "by,group,name,level,live,dormant,retired,issued\r\n"
                     "region,britain,\"'=1+1, \"\"Great\"\"\",location,1,0,2,3\r\n"
                     "region,britain,\"'=1+1, \"\"Great\"\"\",province,1,0,0,1\r\n"
                     "region,britain,\"'=1+1, \"\"Great\"\"\",area,2,0,0,2\r\n");
    cr_expect_eq(
        int_at(mapc_json(0, "report", "--by", "region"), "regions.0.levels.location.retired"), 2);
    expect_contains(test_mapc(0, "report", "--by", "region").out, "britain      location");
    expect_contains(test_mapc(0, "report", "--csv").out, ",location,2,,1,1\r\n");
}

Test(report, finds_the_ledger_by_the_map_file) {
    write_first("other.jsonl");
    expect_contains(test_mapc(2, "report").err, "keys.jsonl");
    test_write_text("map.json", "{\"format\": 1, \"ledger\": \"other.jsonl\", \"layers\": "
                                "[{\"image\": \"a.png\", \"legend\": \"a.csv\"}]}");
    cr_expect_eq(size_at(mapc_json(0, "report"), "revisions"), 1);
    test_mapc(2, "report", "--by", "location");
}

Test(report, a_ledger_without_revisions) {
    test_write("keys.jsonl", ledger_fixture_empty());
    cr_expect_eq(size_at(mapc_json(0, "report", "--by", "area"), "revisions"), 0);
    test_mapc(0, "report");
    test_mapc(0, "diff", "keys.jsonl", "keys.jsonl");
    test_mapc(0, "merge", "keys.jsonl", "--json");
}

Test(report, show_follows_heirs_both_ways) {
    write_life();
    const char *out = test_mapc(0, "show", "deal").out;
    expect_contains(out, "location deal is retired\n  id         2\n");
    expect_contains(out, "heir       rye (retired) -> dover\n");
    expect_contains(out, "2       12  retired: reason \"gone\", heir \"rye\"\n");
    const cJSON *dover = json_at(mapc_json(0, "show", "location/dover"), "records.0");
    cr_expect_eq(size_at(dover, "heir_of"), 2);
    cr_expect(cJSON_IsTrue(json_at(dover, "strayed")));
    cr_expect_str_eq(text_at(dover, "events.1.event"), "moved");
    cr_expect(int_at(dover, "events.1.from.center.0") == 10 &&
              int_at(dover, "events.1.to.center.0") == 30);
}

Test(report, show_takes_a_key_of_any_level_or_an_id) {
    write_life();
    cr_expect_eq(size_at(mapc_json(0, "show", "dover"), "records"), 2);
    cr_expect_eq(size_at(mapc_json(0, "show", "dover", "--level", "area"), "records"), 1);
    expect_contains(test_mapc(0, "show", "--id", "2").out, "location deal");
    expect_contains(test_mapc(0, "show", "--id", "2", "--level", "area").out, "area dover");
    expect_contains(test_mapc(2, "show", "dovre").err, "did you mean dover?");
    expect_contains(test_mapc(2, "show", "--id", "9").err, "last is 3");
    test_mapc(2, "show");
    test_mapc(2, "show", "dover", "--id", "1");
    test_mapc(2, "show", "county/kent");
}
