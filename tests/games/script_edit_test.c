#include "games/common/script_edit.h"
#include "support/support.h"

SUITE(script_edit);

static GameFile *file_of(Slice saved) {
    GameFile *file = NEW(test_arena(), GameFile, 1);
    *file = (GameFile){test_arena(), .is_parsed = true};
    cr_assert(game_file_set(file, saved));
    return file;
}

static const char *applied(GameFile *file) {
    game_file_apply(file);
    return file->decoded.saved.bytes;
}

static Strings words_of(const char *word) {
    Strings words = {0};
    PUSH(test_arena(), words, word);
    return words;
}

Test(script_edit, a_member_is_replaced_in_the_layout_of_its_list) {
    const char *const cases[][2] = {
        {"a = { 1 2 }", "a = { 1 9 }"},
        {"a={1 2}", "a={1 9}"},
        {"a = {\r\n  1\r\n  2\r\n}\r\n", "a = {\r\n  1\r\n  9\r\n}\r\n"},
        {"a = {\n\t1 2 # both\n}", "a = {\n\t1 # both\n\t9\n}"},
        {"a = { 1 # one\n\"2\" }", "a = { 1 # one\n9 }"},
        {"a = {\n\t1 2", "a = {\n\t1\n\t9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFile *file = file_of(slice_of(cases[i][0]));
        script_remove(file, &file->script.items[0].children.items[1]);
        script_add_words(file, &file->script.items[0], words_of("9"));
        cr_expect_str_eq(applied(file), cases[i][1]);
    }
}

Test(script_edit, a_copy_keeps_its_comments_and_takes_the_indent_of_its_new_place) {
    GameFile *file = file_of(slice_of("a = {\r\n  1 = { # why\r\n    x = y\r\n  }\r\n}"));
    const ScriptEntry *entry = &file->script.items[0].children.items[0];
    script_add_after(file, entry, script_copy(file, entry, "2"));
    script_add_lines(file, NULL, script_copy(file, entry, NULL));
    cr_expect_str_eq(applied(file), "a = {\r\n  1 = { # why\r\n    x = y\r\n  }\r\n"
                                    "  2 = { # why\r\n    x = y\r\n  }\r\n}\r\n"
                                    "1 = { # why\r\n  x = y\r\n}");
}

Test(script_edit, a_short_row_is_lengthened_within_its_padding) {
    const char *const cases[][2] = {
        {"1;2\n", "1;2;a,b;c\n"}, {"1;2;\r\n", "1;2;a,b;c\r\n"}, {"1;2;;;;,", "1;2;a,b;c;;,"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFile *file = file_of(slice_of(cases[i][0]));
        CsvReader csv = game_file_csv(file);
        cr_assert(csv_next(&csv));
        game_file_set_cell(file, &csv, 2, "a;b");
        game_file_set_cell(file, &csv, 3, "c");
        cr_expect_str_eq(applied(file), cases[i][1]);
    }
}

Test(script_edit, new_text_is_in_the_encoding_of_the_file) {
    const struct {
        const char *before, *after;
        bool ascii_is_legacy;
    } cases[] = {
        {"\xe5 = x", "\xe5 = \xd6?", false},
        {"å = x", "å = ÖŁ", true},
        {"a = x", "a = ÖŁ", false},
        {"a = x", "a = \xd6?", true},
        {"\uFEFFa = x", "\uFEFFa = ÖŁ", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFile *file = file_of(slice_of(cases[i].before));
        file->ascii_is_legacy = cases[i].ascii_is_legacy;
        script_set_value(file, &file->script.items[0], "ÖŁ");
        cr_expect_str_eq(applied(file), cases[i].after);
    }
}

static Slice saved_as(const char *text, uint32_t form) {
    const DecodedText models[] = {{slice_of(""), .encoding = {"UTF-8", 1, 0}},
                                  {slice_of("\uFEFF"), .encoding = {"UTF-8", 1, 0}},
                                  {slice_of(""), .encoding = ENCODING_LEGACY},
                                  {slice_of("\xff\xfe"), .encoding = {"UTF-16LE", 2, 0}}};
    Slice saved;
    cr_assert(text_encode(test_arena(), slice_of(text), &models[form], &saved));
    return saved;
}

static uint32_t count_of(Slice text, char byte) {
    uint32_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.bytes[i] == byte;
    }
    return count;
}

Test(script_edit, any_members_can_go_and_come_in_any_layout_and_encoding) {
    const char *const gaps[] = {" ", "\t ", "\n", "\r\n\t", " # é 7 }\n", "\n\n  ", "\r"};
    uint64_t state = 15;
    for (int round = 0; round < 400; round++) {
        Text text = {.arena = test_arena()};
        text_add(&text, "é = {");
        for (uint32_t i = 0, count = test_random(&state, 6); i < count; i++) {
            text_addf(&text, "%s%u", gaps[test_random(&state, COUNT_OF(gaps))], i);
        }
        text_addf(&text, "%s} z = 1", round % 3 ? gaps[test_random(&state, COUNT_OF(gaps))] : "");
        uint32_t form = test_random(&state, 4);
        GameFile *file = file_of(saved_as(text.bytes, form));
        Text wanted = {.arena = test_arena()};
        FOR_EACH (child, file->script.items[0].children) {
            if (test_random(&state, 2)) {
                script_remove(file, child);
            } else {
                text_addf(&wanted, "%s ", child->name);
            }
        }
        script_add_words(file, &file->script.items[0], words_of("ü"));
        text_add(&wanted, "ü ");
        game_file_apply(file);
        Text found = {.arena = test_arena()};
        cr_assert_eq(file->script.count, 2, "from %s", text.bytes);
        FOR_EACH (child, file->script.items[0].children) {
            text_addf(&found, "%s ", child->name);
        }
        cr_assert_str_eq(text_slice(&found).bytes, wanted.bytes, "from %s", text.bytes);
        cr_assert_eq(count_of(file->text, '#'), count_of(text_slice(&text), '#'));
        cr_assert(slice_equal(file->decoded.saved, saved_as(file->text.bytes, form)));
    }
}
