// `mapc check --fix` on ids, lists and paths.
#include "check/game.h"

TestSuite(fix_ids, .init = game_write_ledger, .fini = test_clean_up);

// Fixes `before` twice, and returns what the first run printed.
static const char *fixed(int status, const char *pattern, const char *before, const char *after) {
    test_write_text("g/a", before);
    const char *out = check(status, "g", "--fix", "--pattern", pattern).out;
    cr_expect_str_eq(game_read("g/a"), after, "found \"%s\"", game_read("g/a"));
    check(status, "g", "--fix", "--pattern", pattern);
    cr_expect_str_eq(game_read("g/a"), after);
    return out;
}

Test(fix_ids, a_member_that_the_list_has_is_dropped_with_its_separator) {
    static const char *const TEXTS[][2] = {
        {"x = { 12 1 15 } x={12 13 2} x={1 \"14\"}", "x = { 1 10 } x={1 2} x={1}"},
        {"x = {\r\n\t12 13\r\n\t1 14 # a\r\n\t14 2\r\n}", "x = {\r\n\t1 # a\r\n\t2\r\n}"},
        {"x = { 12, 1, 2, 13, 14 }", "x = { 1, 2 }"},
        {"x = {\n 1,\n 12,\n 13\n}", "x = {\n 1\n}"},
        {"x = { dover 12 nice }", "x = { dover }"},
        {"y = { lyon nice deal } z = { nice, dover }", "y = { dover deal } z = { dover, dover }"},
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        fixed(0, "x = { KEY(location)... }", TEXTS[i][0], TEXTS[i][1]);
    }
}

Test(fix_ids, a_place_stays_in_one_group_and_its_entries_with_it) {
    test_write_text("g/mapc-check.txt", "pattern vp = { ID... } --every 2");
    test_write_text("g/b", "all = { 1 } vp = { 13 12 }");
    const char *out = fixed(1, "all = { ID... } --defines state", "vp = { 14 5 } all = { 14 }",
                            "vp = { 14 5 } all = { }");
    expect_contains(out, "dropped 14, since its heir 1 (dover) is listed already (g/b:1); this "
                         "list is left empty");
    expect_contains(out, "the heir is in another state (g/b:1)");
    cr_expect_str_eq(game_read("g/b"), "all = { 1 } vp = { 1 12 }");
}

Test(fix_ids, a_path_keeps_its_count) {
    const char *out = fixed(1, "ID... --column 3 --count-column 2 --path",
                            "12 5 2 12 1 13 11 \n1 2 15 2\n1 2 12 1\n1 3 1 2 14\n",
                            "12 3 2 1 11 \n1 2 10 2\n1 2 12 1\n1 3 1 2 14\n");
    expect_contains(out, "g/a:3:5: left alone: 12 is a retired location with the heir 1 (dover): "
                         "the path would have only one stop");
    expect_contains(out, "would pass the heir twice");
}

Test(fix_ids, no_entry_is_made_twice) {
    static const char *const CASES[][3] = {
        {"ID = { --once block", "a = { 12 = {} 1 = {} } b = { 12 = {} }",
         "a = { 12 = {} 1 = {} } b = { 1 = {} }"},
        {"KEY(location) = {", "12 = {}\n13 = {}\n15 = {}", "12 = {}\n13 = {}\n10 = {}"},
        {"vp = { ID... } --every 2", "vp = { 12 15 } vp = { 1 3 15 1 }",
         "vp = { 12 15 } vp = { 1 3 10 1 }"},
        {"ID --column 2 --once file", "1 12\n1 1\n1 15", "1 12\n1 1\n1 10"},
        {"PROVKEY(location)", " PROV12:0 \"\"\n PROV1:0 \"\"\n PROV15:0 \"\"",
         " PROV12:0 \"\"\n PROV1:0 \"\"\n PROV10:0 \"\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_contains(fixed(1, CASES[i][0], CASES[i][1], CASES[i][2]), "defined twice");
    }
    fixed(0, "ID = {", "12 = {} 1 = {}", "1 = {} 1 = {}");
    expect_contains(fixed(1, "at = ID --by-hand it has a barony", "at = 12", "at = 12"),
                    "(dover): it has a barony");
}

Test(fix_ids, a_file_is_renamed_unless_the_heir_has_one) {
    test_write_text("g/mapc-check.txt", "pattern ^ID --file-name\npattern at = ID");
    test_write_text("g/1 - Dover.txt", "");
    test_write_text("g/12-Nice.txt", "at = 15");
    test_write_text("g/15Metz.txt", "at = 12");
    expect_contains(check(1, "g/15Metz.txt", "--fix", "--dry-run").out, "name the folder");
    expect_contains(check(1, "g", "--fix").out, "defined twice (g/1 - Dover.txt:1)");
    cr_expect_str_eq(test_program(0, "ls", "g").out,
                     "1 - Dover.txt\n10Metz.txt\n12-Nice.txt\nmapc-check.txt\n");
    cr_expect_str_eq(game_read("g/10Metz.txt"), "at = 1");
    cr_expect_str_eq(game_read("g/12-Nice.txt"), "at = 10");
}

Test(fix_ids, any_list_ends_with_each_heir_once_and_its_other_members_in_order) {
    static const unsigned HEIRS[][2] = {{1, 1},  {2, 2},  {10, 10}, {11, 11},
                                        {12, 1}, {14, 1}, {15, 10}, {16, 2}};
    static const char *const GAPS[] = {" ", "  ", "\n", "\r\n\t", " # 12\n"};
    uint64_t state = 1;
    Text before = {.arena = test_arena()};
    Text wanted = {.arena = test_arena()};
    for (int list = 0; list < 300; list++) {
        uint32_t members[6];
        uint32_t count = 1 + test_random(&state, COUNT_OF(members));
        bool has[17] = {0};
        for (uint32_t i = 0; i < count; i++) {
            members[i] = test_random(&state, COUNT_OF(HEIRS));
            has[HEIRS[members[i]][0]] = true;
        }
        text_add(&before, "x = {");
        for (uint32_t i = 0; i < count; i++) {
            const unsigned *pair = HEIRS[members[i]];
            const char *gap = i || test_random(&state, 2) ? GAPS[test_random(&state, 5)] : "";
            text_addf(&before, "%s%u", gap, pair[0]);
            if (pair[0] == pair[1] || !has[pair[1]]) {
                text_addf(&wanted, "%u ", pair[1]);
            }
            has[pair[1]] = true;
        }
        text_add(&before, list % 2 ? "}" : "\n}\n");
        text_add(&wanted, "}");
    }
    test_write_text("a", before.bytes);
    check(0, "a", "--fix", "--pattern", "x = { ID... }");
    Text found = {.arena = test_arena()};
    for (const char *at = game_read("a"); *at;) {
        int digits = (int)strspn(at, "0123456789");
        text_addf(&found, "%.*s%s", digits, at, digits ? " " : *at == '}' ? "}" : "");
        at += *at == '#' ? strcspn(at, "\n") : (size_t)MAX(digits, 1);
    }
    cr_expect_str_eq(found.bytes, wanted.bytes);
}

Test(fix_ids, a_removable_entry_goes_if_the_heir_has_its_own) {
    const char *pattern = "ID = --inside / --once file --removable";
    const char *out =
        fixed(0, pattern, "1 = a\r\n12 = b # Nice\r\n13 = {\r\n x = { \"}\" } # }\r\n}\r\n15 = c",
              "1 = a\r\n10 = c");
    cr_expect(strstr(out, "dropped 12, since its heir 1 (dover) has an entry of its own"));
    fixed(0, pattern, "1 = a 12 = \"b c\" 13={x} 2 = d # e\n", "1 = a 2 = d # e\n");
    fixed(0, "PROVID: --once file --removable", "l:\n PROV12:0 \"A \"b\" c\"\n PROV1: \"D\"\n",
          "l:\n PROV1: \"D\"\n");
    // Neither of two is the heir's own, and a block without an end would take the rest with it.
    fixed(1, pattern, "12 = a\n13 = b\n", "12 = a\n13 = b\n");
    fixed(1, pattern, "1 = a\n12 = {\n2 = { }\n", "1 = a\n12 = {\n2 = { }\n");
    check(2, "g", "--pattern", "x = ID --once file --removable");
}
