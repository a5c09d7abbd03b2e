// `mapc check --fix`.
#include "check/game.h"

#include <sys/stat.h>

TestSuite(fix, .init = game_write_ledger, .fini = test_clean_up);

Test(fix, keys_become_their_heirs_and_a_dry_run_only_says_so) {
    const char *before = "x = lyon\r\ny = { metz venice wessex }";
    const char *path = test_write_text("a", before);
    cr_assert_eq(chmod(path, 0750), 0);
    expect_contains(check(1, "a", "--fix", "--dry-run").out, "a:1:5: would rewrite lyon to dover");
    cr_expect_str_eq(game_read("a"), before);
    expect_contains(check(0, "a", "--fix").out, "a:2:19: rewrote wessex to england");
    cr_expect_str_eq(game_read("a"), "x = dover\r\ny = { paris venice england }");
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    cr_expect_eq(status.st_mode & 0777, 0750);
    cr_expect_str_eq(check(0, "a", "--fix").out, "");
}

Test(fix, what_is_in_doubt_is_left_alone_and_listed_last) {
    test_write_text("a", "berlin atlantis at:rome at:berlin c_metz\nnice # mapc:ignore\n");
    Outcome outcome = check(1, "a", "--fix", "--pattern", "at:KEY(location)", "--pattern", "c_KEY");
    cr_expect_str_eq(game_read("a"),
                     "berlin atlantis at:rome at:deal c_paris\nnice # mapc:ignore\n");
    expect_places(outcome, "a:1:28 a:1:37 a:1:1 a:1:8 a:1:20");
    expect_contains(outcome.out, "left alone: berlin is ambiguous");
    expect_contains(outcome.out, "left alone: atlantis is a retired location with no heir");
    expect_contains(outcome.err, "2 rewritten, 3 left alone");
}

Test(fix, no_key_is_defined_twice) {
    static const char *const TEXTS[] = {
        "nice = { a = 1 }\ndover = { a = 2 }\n",
        "nice = {}\nsplit = {}\n",
        "tax = { nice = 1 dover = 2 }",
        "l_english:\n nice:0 \"Nizza\"\n dover:0 \"Dover\"\n",
        "{\"nice\": 1, \"dover\": 2}",
        "nice;wine\ndover;fish\n",
        "nice\twine\ndover\tfish\n",
        "[nice]\n[dover]\n",
        "t = { [\"nice\"] = 1, [\"dover\"] = 2 }",
        "<town id=\"nice\"/>\n<town id=\"dover\"/>",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        test_write_text("a", TEXTS[i]);
        expect_contains(check(1, "a", "--fix").out, "which would be defined twice");
        cr_expect_str_eq(game_read("a"), TEXTS[i]);
    }
}

Test(fix, a_folders_files_define_blocks_together) {
    test_write_text("g/history/a", "nice = { near = nice }");
    test_write_text("g/history/b", "\ndover = {}");
    test_write_text("g/trade/a", "nice = {}");
    expect_contains(check(1, "g", "--fix").out, "g/history/b:2");
    cr_expect_str_eq(game_read("g/history/a"), "nice = { near = dover }");
    cr_expect_str_eq(game_read("g/trade/a"), "dover = {}");
}

Test(fix, uses_and_separate_blocks_are_no_duplicates) {
    test_write_text("a", "a = { nice = 1 }\nb = { dover = 1 }\nc = { nice dover }\n# dover = {\n"
                         "nice = {}\n");
    check(0, "a", "--fix");
    cr_expect_not(strstr(game_read("a"), "nice"));
}

Test(fix, a_link_stays_a_link) {
    test_write_text("real", "nice");
    test_program(0, "ln", "-s", "real", "link");
    check(0, "link", "real", "--fix");
    cr_expect_str_eq(game_read("real"), "dover");
    test_program(0, "test", "-L", "link");
}

Test(fix, nothing_is_rewritten_after_an_error) {
    test_write_text("a", "nice");
    check(2, "a", "missing", "--fix");
    cr_expect_str_eq(game_read("a"), "nice");
}

Test(fix, more_files_than_the_limit_lets_be_open) {
    for (int i = 0; i < 100; i++) {
        test_write_text(string_format(test_arena(), "g/%d", i), "nice");
    }
    test_program(0, "sh", "-c", "ulimit -n 40 && exec \"$0\" check g --fix", MAPC_PROGRAM);
    check(0, "g");
}

typedef struct {
    uint8_t unit; // 0 for Windows-1252
    bool big_endian, marked;
} Encoding;

static void add_unit(Text *bytes, Encoding encoding, uint32_t unit) {
    for (int i = 0; i < encoding.unit; i++) {
        int shift = 8 * (encoding.big_endian ? encoding.unit - 1 - i : i);
        text_add_char(bytes, (char)(unit >> shift));
    }
}

static Slice encode(const char *text, Encoding encoding) {
    Text bytes = {.arena = test_arena()};
    text = string_format(test_arena(), "%s%s", encoding.marked ? "\xef\xbb\xbf" : "", text);
    for (Slice rest = slice_of(text); rest.size;) {
        uint32_t code = utf8_next(&rest);
        if (encoding.unit == 0) {
            text_add_char(&bytes, (char)(code < 0x100 ? code : 0x80));
        } else if (encoding.unit == 1) {
            text_add_utf8(&bytes, code);
        } else if (encoding.unit == 2 && code > 0xffff) {
            add_unit(&bytes, encoding, 0xd800 + ((code - 0x10000) >> 10));
            add_unit(&bytes, encoding, 0xdc00 + (code & 0x3ff));
        } else {
            add_unit(&bytes, encoding, code);
        }
    }
    return text_slice(&bytes);
}

Test(fix, every_other_byte_is_kept_in_any_encoding) {
    static const Encoding ENCODINGS[] = {
        {0, false, false}, {1, false, false}, {1, false, true}, {2, false, false},
        {2, true, false},  {2, true, true},   {2, false, true}, {4, false, false},
        {4, true, true},   {4, false, true},
    };
    static const char *const WORDS[][2] = {
        {"lyon", "dover"},  {"metz", "paris"},  {"wessex", "england"},
        {"metzé", "metzé"}, {"dover", "dover"}, {"Zürich", "Zürich"},
        {"€", "€"},         {"🏰", "🏰"},
    };
    static const char *const GAPS[] = {" ", "\n", "\r\n", "\r", " ( ", "."};
    uint64_t state = 1;
    Slice wanted[20 * COUNT_OF(ENCODINGS)];
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        Text texts[2] = {{.arena = test_arena()}, {.arena = test_arena()}};
        for (uint32_t words = 1 + test_random(&state, i % 7 ? 30 : 9000); words--;) {
            uint32_t word = test_random(&state, COUNT_OF(WORDS));
            uint32_t gap = test_random(&state, COUNT_OF(GAPS));
            for (int side = 0; side < 2; side++) {
                text_addf(&texts[side], "%s%s%s", texts[side].size ? "" : "the first line",
                          GAPS[gap], WORDS[word][side]);
            }
        }
        Encoding encoding = ENCODINGS[i % COUNT_OF(ENCODINGS)];
        test_write(string_format(test_arena(), "g/%zu", i), encode(texts[0].bytes, encoding));
        wanted[i] = encode(texts[1].bytes, encoding);
    }
    check(0, "g", "--fix");
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        Slice found = test_read(test_path(string_format(test_arena(), "g/%zu", i)));
        cr_expect(found.size == wanted[i].size && !memcmp(found.bytes, wanted[i].bytes, found.size),
                  "file %zu", i);
    }
}
