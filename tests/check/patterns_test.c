// Patterns, which tell a word's level, and waivers.
#include "check/game.h"

TestSuite(patterns, .init = game_write_ledger, .fini = test_clean_up);

// Where the pattern finds fault in the text.
static Outcome only(const char *pattern, const char *text) {
    test_write_text("a", text);
    return check(1, "a", "--only-patterns", "--pattern", pattern);
}

Test(patterns, a_level_settles_an_ambiguous_word) {
    test_write_text("a", "area:berlin\nlocation:berlin\narea:baden\nlocation:1066");
    cr_expect_str_eq(check(1, "a", "--pattern", "location:KEY", "--pattern=area:KEY").out,
                     "a:2:10: berlin is a retired location with the heir deal\n"
                     "a:3:6: baden is a retired area with the heir england\n"
                     "a:4:10: 1066 is a retired location with the heir deal\n");
}

Test(patterns, an_unknown_key_in_a_pattern_is_a_finding) {
    cr_expect_str_eq(
        only("location:KEY", "location:dovre location:england location:zzzzzz location:Dover").out,
        "a:1:10: dovre is an unknown location; did you mean dover?\n"
        "a:1:25: england is an unknown location, but a live area\n"
        "a:1:42: zzzzzz is an unknown location\n"
        "a:1:58: Dover is an unknown location; did you mean dover?\n");
}

Test(patterns, only_the_first_hundred_unknown_words_get_a_suggestion) {
    Text text = {.arena = test_arena()};
    for (int i = 0; i <= 100; i++) {
        text_addf(&text, "location:dover%c%c\n", 'a' + i / 26, 'a' + i % 26);
    }
    text_add(&text, "location:doveraa");
    const char *out = only("location:KEY", text.bytes).out;
    cr_expect(strstr(out, "a:100:10: doverdv is an unknown location; did you mean dover?\n"
                          "a:101:10: doverdw is an unknown location\n"
                          "a:102:10: doveraa is an unknown location; did you mean dover?\n"),
              "%s", out);
}

Test(patterns, words_outside_patterns_count_unless_only_patterns_is_set) {
    expect_places(only("location:KEY", "a nice day at location:nice relocation:nice"), "a:1:24");
    expect_places(check(1, "a", "--pattern", "location:KEY"), "a:1:3 a:1:24 a:1:40");
    expect_contains(check(2, "a", "--only-patterns").err, "there is no pattern");
}

Test(patterns, spaces_and_quotes_are_free_round_an_equals_sign) {
    expect_places(only("capital = KEY(location)", "capital=berlin\ncapital  =\t\"berlin\"\n"
                                                  "capital =\n berlin\nold_capital = berlin\n"
                                                  "capital = scope:home\ncapital = dover"),
                  "a:1:9 a:2:13 a:4:2");
}

Test(patterns, a_key_can_be_part_of_a_word_or_start_a_line) {
    expect_places(only("c_KEY(location)_name", "c_nice_name c_dover_name c_nice c__name"), "a:1:3");
    expect_places(only("^KEY(location) = {", "rome = {\n\tpops = {\n}\ndover = {\nx y = {"),
                  "a:1:1");
}

Test(patterns, a_list_runs_to_its_end_past_comments) {
    expect_places(only("owns = { KEY(location)... }",
                       "owns = { # the core\n dover berlin # a nice one\n \"rome\", deal }\n"
                       "other = { berlin }\nowns = { }\nberlin"),
                  "a:2:8 a:3:3");
}

Test(patterns, one_that_matches_nothing_is_a_warning) {
    test_write_text("a", "capital = dover");
    expect_contains(check(0, "a", "--pattern", "location:capital = KEY").err, "matches nothing");
    cr_expect_str_eq(
        check(0, "a", "--pattern", "capital = KEY(location)", "--pattern", "= KEY").err, "");
    test_write_text("mapc-check.txt", "pattern area:KEY");
    cr_expect_str_eq(check(0, "a").err, "");
}

Test(patterns, a_bad_one_is_refused) {
    test_write_text("a", "");
    expect_contains(check(2, "a", "--pattern", "location:").err, "must have KEY once");
    expect_contains(check(2, "a", "--pattern", "KEY KEY").err, "must have KEY once");
    expect_contains(check(2, "a", "--pattern", "KEY").err, "every word");
    expect_contains(check(2, "a", "--pattern", "x = KEY(town)").err, "\"town\"");
}

Test(patterns, a_comment_waives_its_line_or_the_next) {
    test_write_text("a", "nice split # mapc:ignore\n"
                         "nice\n"
                         "// mapc:ignore a word\n"
                         "nice\n"
                         "nice\n"
                         "nice split <!-- mapc:ignore(nice, lyon) -->\n");
    Outcome outcome = check(1, "a");
    expect_places(outcome, "a:2:1 a:5:1 a:6:6");
    expect_contains(outcome.err, "waived");
}

Test(patterns, a_waiver_names_keys_and_perhaps_a_level_and_files) {
    test_write_text("g/a.md", "nice split");
    test_write_text("g/b", "nice baden area:baden");
    check(0, "g", "--waive", "{nice,split}", "--waive", "bad*");
    check(0, "g/b", "--waive", "*ce", "--waive", "baden*", "--waive", "baden?", "--waive", "b*x");
    expect_places(check(1, "g/b", "--waive", "nicer*", "--waive", "b?x", "--waive", "b?den"),
                  "g/b:1:1");
    expect_places(check(1, "g", "--waive", "nice in *.md", "--waive", "baden"),
                  "g/a.md:1:6 g/b:1:1");
    expect_places(check(1, "g/b", "--waive", "location/nice", "--waive", "area/baden", "--pattern",
                        "area:KEY"),
                  "g/b:1:6");
    expect_contains(check(2, "g", "--waive", "town/nice").err, "cannot waive");
    expect_contains(check(2, "g", "--waive", "nice split").err, "cannot waive");
}

Test(patterns, a_rules_file_rules_its_folder_and_those_below) {
    test_write_text("g/mapc-check.txt", "\xef\xbb\xbf# Ours\r\npattern area:KEY # areas\r\n\r\n"
                                        "waive nice in *.md\r\nexclude /old\r\n");
    test_write_text("g/text/mapc-check.txt", "only-patterns");
    test_write_text("g/a.md", "nice area:berlin split");
    test_write_text("g/old/a", "nice");
    test_write_text("g/text/old/a", "nice area:wessex");
    test_write_text("h/a.md", "nice");
    expect_places(check(1, "g", "h"), "g/a.md:1:18 g/text/old/a:1:11 h/a.md:1:1");
    expect_places(check(1, "g/text/old/a"), "g/text/old/a:1:11");
    test_write_text("h/rules", "waive nice");
    check(0, "h", "--rules", "h/rules");
}

Test(patterns, a_bad_rule_is_named_by_its_line) {
    test_write_text("g/mapc-check.txt", "waive nice\nwave split\n\npattern x\nexclude\n");
    const char *errors = check(2, "g").err;
    expect_contains(errors, "g/mapc-check.txt:2: \"wave\" is not a rule");
    expect_contains(errors, "g/mapc-check.txt:4: the pattern");
    expect_contains(errors, "g/mapc-check.txt:5: exclude takes a value");
}
