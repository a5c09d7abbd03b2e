// What `mapc check` finds with no rules, and how it reports it.
#include "check/game.h"

#include <cJSON.h>

TestSuite(words, .init = game_write_ledger, .fini = test_clean_up);

Test(words, a_retired_key_is_reported_with_the_end_of_its_chain) {
    test_write_text("a.txt", "capital = lyon\n\towner = atlantis wessex dover\n");
    Outcome outcome = check(1, "--ledger", "keys.jsonl", "a.txt");
    cr_expect_str_eq(outcome.out, "a.txt:1:11: lyon is a retired location with the heir dover\n"
                                  "a.txt:2:10: atlantis is a retired location with no heir\n"
                                  "a.txt:2:19: wessex is a retired area with the heir england\n");
    expect_contains(outcome.err, "3 findings in the 1 file checked");
}

Test(words, only_whole_words_count) {
    test_write_text("a.txt", "venice nicer nice_2 x_nice Nice NICE nicée énice nice9 мnice\n");
    Outcome outcome = check(0, "a.txt");
    cr_expect_str_eq(outcome.out, "");
    cr_expect_str_eq(outcome.err, "");
    test_write_text("b", "nice\n\"nice\"\nx.nice.y\n«nice»\n北京nice\n$nice$\nnice");
    expect_places(check(1, "b"), "b:1:1 b:2:2 b:3:3 b:4:2 b:5:3 b:6:2 b:7:1");
}

Test(words, every_line_end_counts_once_and_columns_count_characters) {
    test_write_text("a", "\xef\xbb\xbfnice\r\n\r\nŁódź nice\rnice\n\nnice");
    expect_places(check(1, "a"), "a:1:1 a:3:6 a:4:1 a:6:1");
}

Test(words, a_word_with_two_meanings_is_ambiguous) {
    test_write_text("a", "berlin\nbaden\n1066\n");
    cr_expect_str_eq(
        check(1, "a").out,
        "a:1:1: berlin is ambiguous: a retired location with the heir deal, or a live area\n"
        "a:2:1: baden is ambiguous: a retired location with the heir deal, or a retired area with "
        "the heir england\n"
        "a:3:1: 1066 is ambiguous: a retired location with the heir deal, or a number\n");
}

Test(words, a_dormant_key_is_only_a_warning) {
    test_write_text("a", "mercia");
    expect_contains(check(0, "a").out, "a:1:1: warning: mercia is a dormant area");
    expect_contains(check(0, "a", "--github").out, "::warning file=a,line=1,col=1,");
}

Test(words, a_files_name_cannot_forge_an_annotation_or_steer_the_terminal) {
    test_write_text("game/a,b:\n::error::\x1b%.txt", "x = nice");
    cr_expect_str_eq(check(1, "./game", "--github").out,
                     "::error file=game/a%2Cb%3A\\u000a%3A%3Aerror%3A%3A\\u001b%25.txt,line=1,"
                     "col=5,title=retired-key::nice is a retired location with the heir dover "
                     "(game/a,b:\\u000a::error::\\u001b%25.txt:1:5)\n");
    cr_expect_not(strchr(check(1, "game").out, '\x1b'));
}

static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    return text ? text : "(null)";
}

Test(words, json_holds_each_finding_and_the_counts) {
    test_write_text("game/\xff.txt", "lyon berlin\nsplit # mapc:ignore");
    test_write("game/flag.dds", (Slice){"DDS \0\0\0\1nice", 12});
    cJSON *report = cJSON_ParseWithOpts(check(1, "game", "--json").out, NULL, true);
    cr_assert_not_null(report);
    const cJSON *findings = cJSON_GetObjectItem(report, "findings");
    cr_assert_eq(cJSON_GetArraySize(findings), 2);
    const cJSON *lyon = findings->child;
    cr_expect_str_eq(text_of(lyon, "file"), "game/\\xff.txt");
    cr_expect_str_eq(text_of(lyon, "level"), "location");
    cr_expect_str_eq(text_of(lyon, "status"), "retired");
    cr_expect_str_eq(text_of(lyon, "heir"), "dover");
    const cJSON *berlin = lyon->next;
    cr_expect_eq(cJSON_GetObjectItem(berlin, "column")->valueint, 6);
    cr_expect_str_eq(text_of(berlin, "status"), "ambiguous");
    cr_expect(cJSON_IsNull(cJSON_GetObjectItem(berlin, "heir")));
    cr_expect_eq(cJSON_GetArraySize(cJSON_GetObjectItem(berlin, "meanings")), 2);
    cr_expect_eq(cJSON_GetObjectItem(report, "files")->valueint, 1);
    cr_expect_eq(cJSON_GetObjectItem(report, "skipped")->valueint, 1);
    cr_expect_eq(cJSON_GetObjectItem(report, "waived")->valueint, 1);
    cJSON_Delete(report);
}

Test(words, the_ledger_is_that_of_the_map_file_here) {
    test_program(0, "mv", "keys.jsonl", "other.jsonl");
    test_write_text("a", "nice");
    expect_contains(check(2, "a").err, "--ledger");
    test_write_text("map.json", "{\"format\": 1, \"ledger\": \"other.jsonl\", \"layers\": "
                                "[{\"image\": \"a.png\", \"legend\": \"a.csv\"}]}");
    expect_places(check(1, "a"), "a:1:1");
}

Test(words, bad_usage_is_status_2) {
    test_write_text("a", "nice");
    expect_contains(check(2, "a", "b").err, "no file or folder b");
    expect_contains(check(2, "a", "--dry-run").err, "goes with --fix");
    expect_contains(check(2, "a", "--ledger", "a").err, "a:1");
}

Test(words, of_the_bytes_that_latin_1_lacks_only_letters_go_on_with_a_word) {
    Text text = {.arena = test_arena()};
    Text expected = {.arena = test_arena()};
    for (int byte = 0x80; byte < 0xa0; byte++) {
        text_addf(&text, "nice%c\n", byte);
        if (!strchr("\x8a\x8c\x8e\x9a\x9c\x9e\x9f", byte)) {
            text_addf(&expected, "%sa.txt:%d:1", expected.size ? " " : "", byte - 0x7f);
        }
    }
    test_write("a.txt", text_slice(&text));
    expect_places(check(1, "a.txt", "--verbose"), expected.bytes);
}
