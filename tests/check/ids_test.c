// Ids in patterns, and the ties that say where a number is one.
#include "check/game.h"

#include "ledger/ledger_fixture.h"

TestSuite(ids, .init = game_write_ledger, .fini = test_clean_up);

static Outcome with_pattern(int status, const char *pattern, const char *text) {
    test_write_text("a", text);
    return check(status, "a", "--pattern", pattern);
}

Test(ids, a_live_one_passes_and_a_retired_one_is_named_with_its_heir) {
    const char *text = "at = 1\nat = \"14\"\nat = 19\nat = 77\nat = 1066\nmen = 14";
    cr_expect_str_eq(with_pattern(1, "at = KEY(location)", text).out,
                     "a:2:7: 14 is a retired location with the heir 1 (dover)\n"
                     "a:3:6: 19 is a retired location with no heir\n"
                     "a:4:6: 77 is an unknown location\n"
                     "a:5:6: 1066 is a retired location with the heir deal\n");
    expect_contains(with_pattern(1, "at = ID", "at = 1066").out, "1066 is an unknown location");
    const char *json = check(1, "a", "--json", "--pattern", "at = KEY(location)").out;
    expect_contains(json, "\"id\": null");
    test_write_text("a", "at = 15");
    json = check(1, "a", "--json", "--pattern", "at = ID").out;
    expect_contains(json, "\"heir\": \"paris\"");
    expect_contains(json, "\"place\": \"metz\", \"id\": 15, \"heir_id\": 10");
}

Test(ids, one_stays_live_when_its_key_changes) {
    test_write(LEDGER_PATH,
               ledger_fixture_add(ledger_fixture_first(), BORN("location", "dubris", 1,
                                                               ",'parent':'kent','color':'#000001'",
                                                               ",'origin':'dover'") //
                                  "'retire':'location','key':'dover','reason':'rekeyed',"
                                  "'heir':'dubris'\n"));
    expect_places(with_pattern(1, "at = KEY(location)", "at = 1 at = dover"), "a:1:13");
}

Test(ids, other_numbers_are_none) {
    const char *text = "at = 0 at = -12 at = 12.5 at = 12.1.1 # at = 12\n"
                       "war.12 = { } 12.1.1 = { } 1.1.12 = { } all = { -12 0 12.5 1 }";
    static const char *const PATTERNS[] = {"at = KEY(location)", "at = ID", "ID = {",
                                           "all = { KEY(location)... }", "all = { ID... }"};
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        with_pattern(0, PATTERNS[i], text);
    }
    with_pattern(0, "at = ID", "at = ROOT at = scope:home");
}

Test(ids, a_pattern_sees_through_comments_lines_and_case) {
    expect_places(with_pattern(1, "(at|to) = ID", "AT # why\n=\n# so\n12 to ?= 13 by = 14"),
                  "a:4:1 a:4:10");
    expect_places(
        with_pattern(1, "all = { ID... }", "all = # {\n{ ROOT 12 # 13\n x = 13 y = { 13 } 14 } 15"),
        "a:2:8 a:3:20");
    expect_places(with_pattern(1, "PROVID", " PROV12:0 \"#bold\" PROV_ADJ12 PROV13_x prov14"),
                  "a:1:6 a:1:43");
    expect_places(with_pattern(1, "_VP_ID_", "GER_VP_12_old VP_12_old"), "a:1:8");
    expect_places(with_pattern(1, "p:ID", "p:12.owner = { step:12 }"), "a:1:3");
    expect_places(with_pattern(1, "vp = { KEY(location)... } --every 2", "vp = { 12 13.0 14 15 }"),
                  "a:1:8 a:1:16");
}

Test(ids, a_pattern_is_tied_to_blocks) {
    const char *text = "12 = {\n Buildings = { 13 = { 14 = { } } }\n}\nz = LIST { 15 a = 12 }";
    expect_places(with_pattern(1, "ID = { --inside /", text), "a:1:1");
    expect_places(with_pattern(1, "ID = { --inside buildings", text), "a:2:16");
    expect_places(with_pattern(1, "ID = { --inside buildings/**", text), "a:2:16 a:2:23");
    expect_places(with_pattern(1, "ID = { --not-inside / --not-inside /*/buildings", text),
                  "a:2:23");
    expect_places(with_pattern(1, "ID... --inside /z", text), "a:4:12");
    expect_places(with_pattern(1, "ID = { --inside /", "1 = { a = \"}\"\n\t12 = { }\n13 = { }"),
                  "a:3:1");
}

Test(ids, a_pattern_is_tied_to_columns) {
    const char *text = "From;To;x\n12;\"13\";14 # 15\n#12;12\n-1;12.5;;\n12,15\n 12\t14 ";
    expect_places(with_pattern(1, "ID --column 2", text), "a:2:5 a:5:4 a:6:5");
    expect_places(with_pattern(1, "KEY(location) --column from", text), "a:2:1 a:5:1 a:6:2");
    expect_places(with_pattern(1, "ID... --column 2", "12 13 14\n"), "a:1:4 a:1:7");
}

Test(ids, a_tie_to_files_holds_wherever_the_check_starts) {
    test_write_text("history/mod/descriptor.mod", "");
    test_write_text("history/mod/History/provinces/12-Nice.txt", "at = 13");
    test_write_text("history/mod/other/14 - Lyon.txt", "at = 13");
    static const char *const PATHS[] = {".", "history/mod", "history/mod/History/provinces",
                                        "history/mod/History/provinces/12-Nice.txt"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Outcome outcome = check(1, PATHS[i], "--pattern", "^ID --file-name --in history/provinces",
                                "--pattern", "at = ID --in history --not-in *.yml");
        expect_contains(outcome.out, "12-Nice.txt:1:1: in the file's name, 12 is a retired");
        expect_contains(outcome.err, "2 findings");
    }
}

Test(ids, a_game_brings_patterns_that_can_be_printed_and_extended) {
    test_write_text("m/events/a.txt", "province:12 province:900 province:901 nice\nsite = 13");
    Outcome outcome = check(1, "m", "--game", "ck3");
    expect_places(outcome, "m/events/a.txt:1:10");
    expect_contains(outcome.err, "2 unknown places that the files use 2 times: 900, 901");
    test_write_text("ours", check(0, "--game", "ck3", "--print-rules").out);
    cr_expect_str_eq(check(1, "m", "--rules", "ours").out, outcome.out);
    test_write_text("m/mapc-check.txt", "pattern site = ID\npattern province:ID\nwaive nice");
    expect_places(check(1, "m", "--game", "ck3"),
                  "m/events/a.txt:1:22 m/events/a.txt:1:35 m/events/a.txt:2:8");
    expect_contains(check(2, "m", "--game", "ck2").err, "ck3, eu4, eu5, hoi4, imperator");
}

Test(ids, a_name_that_is_no_key_counts_under_its_rule) {
#define NAMED(key, id, name) \
    BORN("location", key, id, ",'name':'" name "','parent':'kent','color':'#00000" #id "'", "")
    Slice text = ledger_fixture_add(ledger_fixture_first(), NAMED("st_denis", 3, "St_Denis")
                                                                NAMED("le_mans", 4, "Le-Mans"));
    test_write(LEDGER_PATH, ledger_fixture_add(text, RETIRE("location", "le_mans", "'st_denis'")));
    test_write_text("a", "location:St_Denis location:Le-Mans Le-Mans = { text = \"Le-Mans\" }");
    check(0, "a");
    check(0, "a", "--by-name", "--pattern", "location:KEY", "--fix");
    cr_expect_str_eq(game_read("a"),
                     "location:St_Denis location:St_Denis St_Denis = { text = \"Le-Mans\" }");
}

Test(ids, a_bad_option_is_refused) {
    static const char *const FAULTS[][2] = {
        {"ID = { --insde x", "did you mean"},   {"ID = { --in", "needs a value"},
        {"ID = { --once mod", "cannot take"},   {"x = ID --column 2", "no text round"},
        {"x = ID --every 2", "go with a list"}, {"ID --in map", "every word"},
    };
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        expect_contains(with_pattern(2, FAULTS[i][0], "").err, FAULTS[i][1]);
    }
}
