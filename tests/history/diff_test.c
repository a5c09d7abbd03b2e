#include "edits/agreement.h"
#include "ledgers.h"

SUITE(diff);

static const char EDIT[] = PLACE("rye", 3, "#000003", "[40,20]")
    GROUP("province", "sussex", 2, "england") RETIRE("location", "deal", "'rye'")
        SET("location", "dover", "'parent':'sussex','center':[12,21]")
            SET("area", "england", "'name':'<b>Albion</b> | @all \\u001b'");

static Slice write_edit(void) {
    return write_revision("new.jsonl", write_first("old.jsonl"), EDIT);
}

Test(diff, lists_each_type_of_change_with_ids) {
    write_edit();
    const char *out = test_mapc(0, "diff", "old.jsonl", "new.jsonl").out;
    expect_contains(out, "new (2)\n  location rye (id 3): land at 40,20\n");
    expect_contains(out, "retired (1)\n  location deal (id 2): gone; heir rye\n");
    expect_contains(out, "moved (1)\n  location dover (id 1): 10,20 -> 12,21\n");
    expect_contains(out, "reparented (1)\n  location dover (id 1): kent -> sussex\n");
    expect_contains(out, "area england (id 1): none -> <b>Albion</b> | @all \\u001b\n");
    const cJSON *json = mapc_json(0, "diff", "old.jsonl", "new.jsonl");
    cr_expect_eq(int_at(json, "levels.location.live"), 2);
    cr_expect_eq(int_at(json, "levels.location.kept"), 1);
    cr_expect_eq(int_at(json, "retired.0.id"), 2);
    cr_expect_str_eq(text_at(json, "retired.0.heir"), "rye");
    cr_expect_eq(size_at(json, "faults"), 0);
}

Test(diff, markdown_keeps_names_as_text_and_tells_why_it_failed) {
    write_edit();
    test_mapc(0, "diff", "old.jsonl", "new.jsonl", "--max-retired", "1");
    const char *out =
        test_mapc(1, "diff", "old.jsonl", "new.jsonl", "--markdown", "--max-retired", "0").out;
    expect_contains(out, "| location | 2 | 1 | 1 | 1 | 1 | 0 | 1 |\n");
    expect_contains(out, "| location | `deal` | 2 | gone; heir rye |\n");
    expect_contains(out, "\\<b\\>Albion\\</b\\> \\| \\@&#8203;all");
    expect_contains(out, "**Failed:** new\\.jsonl\\: this change retires 1 location key");
}

Test(diff, markdown_cuts_long_lists) {
    Text events = {.arena = test_arena()};
    for (int i = 10; i < 90; i++) {
        text_addf(&events,
                  "'new':'area','key':'p%d','id':%d,'kind':'land','parent':'britain',"
                  "'center':[1,1],'size':1\n",
                  i, i);
    }
    write_revision("new.jsonl", write_first("old.jsonl"), events.bytes);
    expect_contains(test_mapc(0, "diff", "old.jsonl", "new.jsonl", "--markdown").out,
                    "And 30 more");
    expect_contains(test_mapc(0, "diff", "old.jsonl", "new.jsonl", "--markdown", "--verbose").out,
                    "`p89`");
}

Test(diff, annotations_point_at_the_lines) {
    write_edit();
    expect_contains(test_mapc(0, "diff", "old.jsonl", "new.jsonl", "--github").out,
                    "::notice file=new.jsonl,line=13,title=retired-key::the location deal retires");
    Outcome outcome = test_mapc(1, "diff", "new.jsonl", "old.jsonl", "--github");
    expect_contains(outcome.out, "::error file=old.jsonl,line=9,title=revived-key::");
    expect_contains(outcome.err, "::error file=old.jsonl,title=history-lost::");
}

static void expect_fault(Slice text, const char *key, const char *fault) {
    test_write("bad.jsonl", text);
    const cJSON *json = mapc_json(1, "diff", "new.jsonl", "bad.jsonl");
    for (const cJSON *item = json_at(json, "faults")->child; item; item = item->next) {
        if (string_equal(text_at(item, "key"), key)) {
            cr_expect_str_eq(text_at(item, "fault"), fault);
            return;
        }
    }
    cr_assert_fail("%s is not %s", key, fault);
}

Test(diff, finds_what_a_sound_ledger_dropped) {
    write_edit();
    expect_fault(ledger_fixture_first(), "rye", "lost");
    expect_fault(ledger_fixture_first(), "deal", "revived");
    expect_fault(ledger_fixture_first(), "dover", "changed");
    expect_fault(ledger_fixture_add(ledger_fixture_first(), PLACE("rye", 3, "#000003", "[90,40]")),
                 "rye", "reused");
}

Test(diff, finds_what_was_done_to_the_text) {
    Slice text = write_edit();
    expect_fault(replaced(text, "[40,20]", "[41,20]"), "rye", "changed");
    expect_fault(slice_of(""), "rye", "lost");
    expect_fault(ledger_fixture_add(text, PLACE("deal", 4, "#000004", "[90,40]")), "deal",
                 "reused");
}

Test(diff, no_line_can_be_dropped_unnoticed) {
    Slice text = write_edit();
    Slice rest = text;
    Slice line;
    slice_next_line(&rest, &line);
    while (slice_next_line(&rest, &line)) {
        test_write_text("bad.jsonl",
                        string_format(test_arena(), "%.*s%.*s", (int)(line.bytes - text.bytes),
                                      text.bytes, (int)rest.size, rest.bytes));
        test_mapc(1, "diff", "new.jsonl", "bad.jsonl");
    }
}

Test(diff, a_dropped_revision_is_a_fault_though_it_touched_no_key) {
    write_revision("old.jsonl", write_first("new.jsonl"), "'quota':'land','count':5,'scale':7\n");
    expect_contains(test_mapc(1, "diff", "old.jsonl", "new.jsonl").err, "lacks 1 of the revisions");
}

Test(diff, line_ends_and_a_new_canvas_change_nothing) {
    Slice text = ledger_fixture_add(write_first("old.jsonl"),
                                    "'canvas':[200,100],'wrap':false,'first':[0,0,200,100]\n");
    test_write("new.jsonl", replaced(text, "\n", "\r\n"));
    cr_expect_eq(size_at(mapc_json(0, "diff", "old.jsonl", "new.jsonl"), "moved"), 0);
}

Test(diff, bad_input_is_no_finding) {
    Slice text = write_edit();
    test_write("cut.jsonl", (Slice){text.bytes, text.size - 9});
    test_write_text("map.json", "{\"format\": 1, \"layers\": []}\n");
    expect_contains(test_mapc(2, "diff", "old.jsonl", "cut.jsonl").err, "damaged");
    expect_contains(test_mapc(2, "diff", "cut.jsonl", "new.jsonl").err, "damaged");
    expect_contains(test_mapc(2, "diff", "old.jsonl", "map.json").err, "not a ledger");
    expect_contains(test_mapc(2, "diff", "old.jsonl", "none.jsonl").err, "cannot read none.jsonl");
    expect_contains(test_mapc(2, "diff", "old.jsonl", ".").err, "is a folder");
    test_mapc(2, "diff", "old.jsonl", "new.jsonl", "--json", "--markdown");
}

static bool has_pair(const cJSON *pairs, const char *a, const char *b) {
    for (const cJSON *pair = pairs->child; pair; pair = pair->next) {
        if (string_equal(text_at(pair, "0"), strcmp(a, b) < 0 ? a : b) &&
            string_equal(text_at(pair, "1"), strcmp(a, b) < 0 ? b : a)) {
            return true;
        }
    }
    return false;
}

Test(diff, folders_tell_of_a_broken_road) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *west = map_fixture_at(fixture, LEVEL_LOCATION, 59, 50)->key;
    const char *east = map_fixture_at(fixture, LEVEL_LOCATION, 60, 50)->key;
    test_program(0, "cp", "-r", "build", "old");
    map_fixture_paint(fixture, OCEAN, (Box){59, 10, 61, 90});
    map_fixture_build(fixture);
    cr_assert(map_fixture_find(fixture, LEVEL_LOCATION, west) &&
              map_fixture_find(fixture, LEVEL_LOCATION, east));
    const cJSON *json = mapc_json(0, "diff", "old", "build");
    cr_expect(has_pair(json_at(json, "neighbors.lost"), west, east));
    cr_expect_not(has_pair(json_at(json, "neighbors.gained"), west, east));
    json = mapc_json(1, "diff", "build", "old");
    cr_expect(has_pair(json_at(json, "neighbors.gained"), west, east));
    expect_contains(test_mapc(0, "diff", "old", "build").out, "lost neighbors (");
    expect_contains(test_mapc(0, "diff", "old", "build", "--markdown").out, "lost neighbors (");
}

Test(diff, folders_say_what_their_ledgers_say) {
    MapFixture *fixture = map_fixture_of_two_areas();
    test_program(0, "cp", "-r", "build", "old");
    test_write("old.jsonl", team_read("keys.jsonl"));
    map_fixture_paint(fixture, WEST, (Box){60, 10, 140, 90});
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 40, 50});
    map_fixture_save(fixture);
    test_mapc(0, "build", "--draft");
    const cJSON *draft = mapc_json(0, "diff", "build", "build/draft");
    map_fixture_build(fixture);
    expect_diff_agrees("old", "build", "old/hierarchy.json", "build/hierarchy.json");
    const cJSON *folders = mapc_json(0, "diff", "old", "build");
    const cJSON *ledgers = mapc_json(0, "diff", "old.jsonl", "keys.jsonl");
    const char *const lists[] = {"new", "retired", "dormant", "reparented"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cr_expect(size_at(ledgers, lists[i]) &&
                      cJSON_Compare(json_at(folders, lists[i]), json_at(ledgers, lists[i]), true),
                  "%s", lists[i]);
        cr_expect_eq(size_at(draft, lists[i]), size_at(ledgers, lists[i]), "%s", lists[i]);
    }
    cr_expect_str_eq(text_at(draft, "retired.0.heir"), text_at(ledgers, "retired.0.heir"));
    expect_contains(test_mapc(2, "diff", "old", "build", "--ledger", "old.jsonl").err, "lacks");
    test_program(0, "rm", "old/map.pack", "build/map.pack");
    expect_contains(test_mapc(0, "diff", "old", "build").err, "no map.pack");
    const cJSON *packless = mapc_json(0, "diff", "old", "build");
    cr_expect(cJSON_Compare(json_at(packless, "neighbors"), json_at(folders, "neighbors"), true));
    cr_expect(cJSON_Compare(json_at(packless, "reparented"), json_at(folders, "reparented"), true));
    test_write_text("old/hierarchy.json", "{\"format\": 1,\n\"locations\": [{\"key\": 5}]}");
    expect_contains(test_mapc(2, "diff", "old", "build").err, "old/hierarchy.json:2:");
}

Test(diff, a_draft_that_was_never_built_loses_no_history) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, WEST, (Box){60, 10, 140, 90});
    map_fixture_save(fixture);
    test_mapc(0, "build", "--draft");
    cr_expect_str_empty(test_mapc(0, "diff", "build", "build/draft", "--ledger", "keys.jsonl").err);
    map_fixture_paint(fixture, EAST, (Box){60, 10, 140, 90});
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 40, 50});
    map_fixture_build(fixture);
    cr_expect(size_at(mapc_json(0, "diff", "build/draft", "build"), "retired"));
    // The draft is older than the build now, and still has keys that the build retired.
    const cJSON *faults = json_at(mapc_json(1, "diff", "build", "build/draft"), "faults");
    for (const cJSON *fault = faults->child; fault; fault = fault->next) {
        cr_expect_str_eq(text_at(fault, "fault"), "revived");
    }
}

Test(diff, an_id_that_went_to_another_key_is_told) {
    Slice base = write_first("base");
    write_revision("old", base, PLACE("rye", 3, "#000003", "[40,20]"));
    write_revision("new", base,
                   PLACE("hythe", 3, "#000004", "[70,9]") //
                   PLACE("rye", 4, "#000003", "[40,20]"));
    expect_contains(test_mapc(1, "diff", "old", "new").out, "its id now belongs to hythe");
}
