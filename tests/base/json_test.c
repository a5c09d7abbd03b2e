#include "base/json.h"
#include "base/json_writer.h"
#include "support/support.h"

#include <stdlib.h>

SUITE(json);

// Of a copy with no terminator, so that AddressSanitizer sees a look past the end.
static JsonReader *reader_of(const char *text) {
    JsonReader *json = NEW(test_arena(), JsonReader, 1);
    size_t size = strlen(text);
    *json = json_reader(test_arena(), (Slice){arena_copy(test_arena(), text, size, 1), size});
    return json;
}

static const JsonReader *checked(const char *text) {
    JsonReader *json = reader_of(text);
    json_skip(json);
    json_finish(json);
    return json;
}

static const char DOCUMENT[] = "{\"a\": [-1.5e+2, true,null],\r\n\t\"\\u0062\" : {\"c\": [[], {}, "
                               "\"\\ud83d\\uddfa é\"]}, \"d\": false}";

Test(json, a_document_is_walked_in_order) {
    JsonReader *json = reader_of(DOCUMENT);
    Slice name;
    json_enter_object(json);
    cr_assert(json_next_field(json, &name) && slice_is(name, "a"));
    json_enter_array(json);
    cr_assert(json_next_item(json) && json_peek(json) == JSON_NUMBER && json_number(json) == -150);
    cr_assert(json_next_item(json) && !json_null(json) && json_bool(json));
    cr_assert(json_next_item(json) && json_null(json) && !json_next_item(json));
    cr_assert(json_next_field(json, &name) && slice_is(name, "b"));
    cr_assert(json_peek(json) == JSON_OBJECT && json->line == 2 && json_column(json) == 13);
    cr_assert(slice_is(json_skip(json), "{\"c\": [[], {}, \"\\ud83d\\uddfa é\"]}"));
    cr_assert(json_next_field(json, &name) && !json_bool(json) && !json_next_field(json, &name));
    json_finish(json);
    cr_expect_null(json->fault);
}

Test(json, a_document_cut_at_any_length_is_refused) {
    for (size_t size = 0; size < strlen(DOCUMENT); size++) {
        const char *cut = slice_copy(test_arena(), (Slice){DOCUMENT, size});
        cr_assert_not_null(checked(cut)->fault, "%s", cut);
    }
}

Test(json, a_fault_has_its_place_and_its_words) {
    static const struct {
        const char *text;
        uint32_t line, column;
        const char *words;
    } CASES[] = {
        {"", 1, 1, "ends too early"},
        {"[1,\n 2,\n]", 3, 1, "no comma before"},
        {"{\"a\": 1,}", 1, 9, "no comma before"},
        {"[1\r\n 2]", 2, 2, "a comma or ]"},
        {"[,1]", 1, 2, "a value"},
        {"[1}", 1, 3, "a comma or ]"},
        {"{a: 1}", 1, 2, "double quotes"},
        {"{\"a\" 1}", 1, 6, "a colon"},
        {"\"maps\\world\"", 1, 7, "a plain backslash"},
        {"\"\\u0000\"", 1, 8, "a bad escape"},
        {"\"\\ud83d\"", 1, 8, "a bad escape"},
        {"\"\\udc00\"", 1, 8, "a bad escape"},
        {"\"a\nb\"", 1, 3, "a closing quote"},
        {"\"S\xe3o\"", 1, 5, "not UTF-8"},
        {"[1.]", 1, 4, "a number"},
        {"[- 1]", 1, 3, "a number"},
        {"[1e]", 1, 4, "a number"},
        {"NaN", 1, 1, "a value"},
        {"tru", 1, 1, "true or false"},
        {"{} {}", 1, 4, "more text"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const JsonReader *json = checked(CASES[i].text);
        cr_assert_not_null(json->fault, "%s", CASES[i].text);
        cr_expect(strstr(json->fault, CASES[i].words) && json->line == CASES[i].line &&
                      json_column(json) == CASES[i].column,
                  "%s: %u:%u: %s", CASES[i].text, json->line, json_column(json), json->fault);
    }
}

Test(json, the_first_fault_sticks) {
    JsonReader *json = reader_of("[1, 2]");
    json_enter_array(json);
    json_fail(json, "first");
    cr_expect(!json_next_item(json) && json_integer(json) == 0 && json_string(json).size == 0);
    json_fail(json, "second");
    cr_expect(string_equal(json->fault, "first") && json_column(json) == 2);
}

Test(json, nesting_has_a_limit) {
    for (int depth = JSON_MAX_DEPTH; depth <= JSON_MAX_DEPTH + 1; depth++) {
        Text text = {.arena = test_arena()};
        for (int i = 0; i < 2 * depth; i++) {
            text_add_char(&text, i < depth ? '[' : ']');
        }
        cr_expect_eq(checked(text.bytes)->fault != NULL, depth > JSON_MAX_DEPTH);
    }
}

Test(json, escapes_are_decoded) {
    JsonReader *json = reader_of("\"a\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00E9\\u6771\\ud83d\\uddfaz\"");
    cr_expect(slice_is(json_string(json), "a\"\\/\b\f\n\r\té東🗺z"));
}

static const char *written(bool spaced) {
    Text text = {.arena = test_arena()};
    JsonWriter json = {&text, .spaced = spaced};
    json_open_object(&json, NULL);
    json_put_color(&json, "a", 0x0a00ff);
    json_open_array(&json, "b");
    json_put_point(json_line(&json, 2), NULL, (Point){-1, 2});
    json_put_string(json_line(&json, 2), NULL, NULL);
    json_open_object(&json, NULL);
    json_close_object(&json);
    json_close_array(json_line(&json, 0));
    json_put_bool(&json, "c", false);
    json_close_object(&json);
    return text.bytes;
}

Test(json, the_writer_places_commas_spaces_and_lines) {
    cr_expect_str_eq(written(false),
                     "{\"a\":\"#0a00ff\",\"b\":[\n  [-1,2],\n  null,{}\n],\"c\":false}");
    cr_expect_str_eq(written(true),
                     "{\"a\": \"#0a00ff\", \"b\": [\n  [-1, 2],\n  null, {}\n], \"c\": false}");
}

Test(json, the_writer_escapes_and_replaces_bad_bytes) {
    Text text = {.arena = test_arena()};
    json_put_string(&(JsonWriter){.text = &text}, NULL, "é\"\\\n\xff");
    cr_expect_str_eq(text.bytes, "\"é\\\"\\\\\\u000a\xef\xbf\xbd\"");
}

Test(json, any_text_that_we_write_comes_back) {
    for (uint64_t trial = 0, seed = 1; trial < 500; trial++) {
        Text string = {.arena = test_arena()};
        for (int i = 0; i < 20; i++) {
            text_add_utf8(&string, 1 + test_random(&seed, i % 4 ? 0x7f : 0xd7ff));
        }
        Text quoted = {.arena = test_arena()};
        json_put_string(&(JsonWriter){.text = &quoted}, NULL, string.bytes);
        cr_assert(slice_is(json_string(reader_of(quoted.bytes)), string.bytes), "%s", quoted.bytes);
    }
}

Test(json, integers_are_exact_or_refused) {
    cr_expect_eq(json_integer(reader_of("9223372036854775807")), INT64_MAX);
    cr_expect_eq(json_integer(reader_of("-9007199254740993")), -9007199254740993);
    static const char *const BAD[] = {"9223372036854775808", "100000000000000000000", "1.0", "1e2",
                                      "\"1\""};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        JsonReader *json = reader_of(BAD[i]);
        cr_expect(json_integer(json) == 0 && json->fault, "%s", BAD[i]);
    }
}

Test(json, numbers_agree_with_strtod) {
    for (uint64_t trial = 0, seed = 2; trial < 5000; trial++) {
        Text text = {.arena = test_arena()};
        uint32_t decimals = 1 + test_random(&seed, 24);
        text_addf(&text, "%s%u.", trial % 2 ? "-" : "", test_random(&seed, 1000));
        for (uint32_t i = 0; i < decimals; i++) {
            text_add_int(&text, test_random(&seed, 10));
        }
        text_addf(&text, "e%d", (int)test_random(&seed, 11) - 5);
        double error = json_number(reader_of(text.bytes)) - strtod(text.bytes, NULL);
        double allowed = decimals <= 12 ? 0 : 1e-15 * strtod(text.bytes + trial % 2, NULL);
        cr_assert(error <= allowed && -error <= allowed, "%s is off by %g", text.bytes, error);
    }
    JsonReader *json = reader_of("1e309");
    cr_expect(json_number(json) == 0 && json->fault);
    cr_expect_eq(json_number(reader_of("1e-99999999999999999999999")), 0);
}
