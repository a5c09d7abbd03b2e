#include "support/support.h"

SUITE(text);

Test(text, grows_and_stays_terminated) {
    Text text = {.arena = test_arena()};
    cr_expect(slice_is(text_slice(&text), ""));
    for (size_t i = 1; i <= 1000; i++) {
        text_addf(&text, "%c", 'a');
        text_add_char(&text, 'b');
        cr_assert(text.size == 2 * i && strlen(text.bytes) == text.size);
    }
    text_add_slice(&text, text_slice(&text));
    cr_expect(strspn(text.bytes, "ab") == 4000 && !strstr(text.bytes, "aa"));
    cr_expect_str_eq(string_format(test_arena(), "%s", ""), "");
}

Test(text, numbers_are_spelled) {
    Text text = {.arena = test_arena()};
    text_add_int(&text, 0);
    text_add_int(&text, INT64_MIN);
    cr_expect_str_eq(text.bytes, "0-9223372036854775808");
}

Test(text, lines_end_in_lf_crlf_or_nothing) {
    static const char *const LINES[] = {"a", "", "b\rc", "", "d"};
    Slice rest = slice_without_bom(slice_of("\xef\xbb\xbf"
                                            "a\r\n\nb\rc\n\r\nd"));
    Slice line;
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        cr_assert(slice_next_line(&rest, &line) && slice_is(line, LINES[i]), "line %zu", i);
    }
    cr_expect_not(slice_next_line(&rest, &line));
}

Test(text, words_are_found_whole_or_suggested) {
    static const char *const WORDS[] = {"size", "seed", "province_size", "min_pixels"};
    cr_expect_eq(slice_index(slice_of("seed"), WORDS, 4), 1);
    cr_expect(slice_index(slice_of("see"), WORDS, 4) == 4 &&
              slice_index(slice_of(""), WORDS, 4) == 4);
    cr_expect_str_eq(string_nearest("SEED", WORDS, 4), "seed");
    cr_expect_str_eq(string_nearest("minPixel", WORDS, 4), "min_pixels");
    cr_expect_null(string_nearest("wrap", WORDS, 4));
    cr_expect_null(string_nearest(string_format(test_arena(), "%300s", ""), WORDS, 4));
    cr_expect(string_equal(NULL, NULL) && !string_equal("", NULL));
}

Test(text, only_hex_digits_have_a_value) {
    static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
    for (int byte = 1; byte < 256; byte++) {
        const char *found = strchr(DIGITS, byte);
        cr_expect_eq(hex_digit((char)byte), found ? (found - DIGITS) % 16 : -1, "%d", byte);
    }
}

Test(text, every_code_point_but_a_surrogate_comes_back) {
    Text text = {.arena = test_arena()};
    uint32_t faults = 0;
    for (uint32_t code_point = 0; code_point <= 0x110000; code_point++) {
        text.size = 0;
        text_add_utf8(&text, code_point);
        Slice rest = text_slice(&text);
        bool valid = code_point < 0xd800 || (code_point > 0xdfff && code_point < 0x110000);
        faults += utf8_next(&rest) != (valid ? code_point : 0xfffd) || rest.size;
    }
    cr_expect_eq(faults, 0);
    text.size = 0;
    text_add_utf8(&text, UTF8_INVALID);
    cr_expect_str_eq(text.bytes, "\ufffd");
}

Test(text, malformed_utf8_is_refused) {
    static const char *const BAD[] = {"\x80",
                                      "\xc0\xaf",
                                      "\xe0\x80\xaf",
                                      "\xf0\x80\x80\xaf",
                                      "\xed\xa0\x80",
                                      "\xf4\x90\x80\x80",
                                      "a\xe6\x9d",
                                      "\xc3(",
                                      "\xf8\x90\x80\x80",
                                      "\xff"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        cr_expect_not(utf8_valid(slice_of(BAD[i])), "case %zu", i);
    }
    cr_expect(utf8_valid(slice_of("Łódź 東京 🗺")));
}

Test(text, hex_numbers_are_whole_or_refused) {
    uint64_t number;
    cr_expect(slice_as_hex(slice_of("ffffFFFFffffFFF0"), &number) && number == UINT64_MAX - 15);
    cr_expect(!slice_as_hex(slice_of("10000000000000000"), &number));
    cr_expect(!slice_as_hex(slice_of("12g"), &number));
}
