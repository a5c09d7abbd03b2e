#include "source/load.h"
#include "source/settings/map_file.h"

SUITE(feature_set);

// A feature of one pixel.
static const char *cell(int x, const char *properties) {
    return string_format(test_arena(),
                         "{'properties': {%s}, 'geometry': {'type': 'Polygon', "
                         "'coordinates': [[[%d, 0], [%d, 0], [%d, 1], [%d, 1]]]}}\n",
                         properties, x, x + 1, x + 1, x);
}

static Loaded load_layers(const char *layers) {
    return load_map(string_format(
        test_arena(), "{'size': [5, 1], 'bounds': [0, 0, 5, 1], 'layers': [%s]}", layers));
}

static Loaded load_cells(const char *fields) {
    test_write_text(
        "cells.geojson",
        quoted(string_format(test_arena(), "%s%s%s%s%s",
                             cell(0, "'name': 'a', 'type': 'plain', 'n': 1, 'wet': false"),
                             cell(1, "'name': 'b', 'type': 'peak', 'n': 2.0, 'wet': false"),
                             cell(2, "'name': 'c', 'type': ' Baía', 'n': '2', 'wet': true"),
                             cell(3, "'name': 'd', 'type': null, 'n': 0.50"),
                             cell(4, "'name': 'e', 'n': 9007199254740993, 'wet': [1]"))));
    return load_layers(
        string_format(test_arena(), "{'geojson': 'cells.geojson', 'area': 'name', %s}", fields));
}

static Loaded load_where(const char *filter) {
    return load_cells(string_format(test_arena(), "'kind': 'land', 'where': %s", filter));
}

Test(feature_set, where_takes_text_numbers_truth_values_and_null) {
    const char *const cases[][2] = {
        {"{}", "abcde"},
        {"{'type': 'plain'}", "a~~~~"},
        {"{'type': ['peak', 'Bai\\u0301a']}", "~bc~~"},
        {"{'type': null}", "~~~de"},
        {"{'n': 2}", "~bc~~"},
        {"{'n': [1e0, 0.5]}", "a~~d~"},
        {"{'n': 9007199254740993}", "~~~~e"},
        {"{'wet': true}", "~~c~~"},
        {"{'wet': [false, null], 'n': [2, 0.5]}", "~b~d~"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_where(cases[i][0]);
        expect_sketch(&loaded, cases[i][1]);
        cr_assert_eq(loaded.diags->list.count, 0, "%s", cases[i][0]);
    }
}

Test(feature_set, a_filter_that_cannot_be_meant_shows_what_there_is) {
    const char *const cases[][3] = {
        {"{'type': 'plane'}", "nothing-matches", "\"Baía\", null, \"peak\", \"plain\""},
        {"{'n': 9007199254740992}", "nothing-matches", "9007199254740993"},
        {"{'type': 'peak', 'wet': true}", "nothing-matches", "\"type\" has \"Baía\""},
        {"{'typ': null}", "unknown-property", "\"type\""},
        {"{'type': []}", "bad-value", "list the values"},
        {"{'type': 'peak', 'type': 'plain'}", "repeated-field", "one list"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_where(cases[i][0]);
        cr_assert_eq(loaded.diags->failures, 1, "%s", cases[i][0]);
        expect_contains(test_expect_diag(loaded.diags, cases[i][1])->hint, cases[i][2]);
    }
    test_expect_diag(load_where("{'n': {'over': 1}}").diags, "wrong-type");
    test_expect_diag(load_where("'n = 1'").diags, "wrong-type");
    Loaded loaded = load_where("{'type': ['peak', 'plainn']}");
    expect_sketch(&loaded, "~b~~~");
    expect_contains(test_expect_diag(loaded.diags, "nothing-matches")->hint, "mean \"plain\"?");
}

Test(feature_set, each_value_needs_a_kind_unless_the_filter_drops_it) {
    const char *kinds = "'kind': {'values': {'1': 'land', '2': 'impassable'}, 'property': 'n'}";
    Loaded loaded = load_cells(kinds);
    const Diagnostic *diag = test_expect_diag(loaded.diags, "unlisted-value");
    expect_contains(diag->message, "\"0.5\", \"9007199254740993\"");
    cr_assert_eq(diag->where.line, 4);
    loaded = load_cells(string_format(test_arena(), "%s, 'where': {'n': [1, 2]}", kinds));
    expect_sketch(&loaded, "a##~~");
    test_expect_diag(load_cells("'kind': {'property': 'sort'}").diags, "unknown-property");
    test_expect_diag(load_cells("'kind': {'values': {}}").diags, "missing-field");
    test_expect_diag(load_cells("'kind': {'property': 'n', 'values': {'1': 'bog'}}").diags,
                     "bad-kind");
    test_expect_diag(load_layers("{'mask': 'a.png', 'kind': {'property': 'n'}}").diags, "bad-kind");
}

Test(feature_set, without_values_a_kind_is_spelled_as_anywhere_else) {
    test_write_text(
        "a.geojson",
        quoted(string_format(test_arena(), "%s%s%s", cell(0, "'name': 'a', 'k': 'Land'"),
                             cell(1, "'k': 'IMPASSABLE'"), cell(2, "'name': 'c', 'k': 'Ocean'"))));
    Loaded loaded =
        load_layers("{'geojson': 'a.geojson', 'area': 'name', 'kind': {'property': 'k'}}");
    expect_sketch(&loaded, "a#ccc");
}

Test(feature_set, borders_and_rivers_take_a_filter) {
    test_write_text("lines.geojson",
                    quoted("{'properties': {'n': 1}, 'geometry': {'type': 'LineString', "
                           "'coordinates': [[0.5, 0], [0.5, 1]]}}"
                           "{'properties': {'n': 2}, 'geometry': {'type': 'LineString', "
                           "'coordinates': [[3.5, 0], [3.5, 1]]}}"));
    test_write_text("a.geojson", quoted(cell(0, "")));
    Loaded loaded = load_map("{'size': [5, 1], 'bounds': [0, 0, 5, 1], 'layers': ["
                             "{'geojson': 'a.geojson', 'kind': 'land'}, "
                             "{'borders': 'lines.geojson', 'where': {'n': 2}}], "
                             "'rivers': {'geojson': 'lines.geojson', 'where': {'n': 1}}}");
    test_expect_no_failure(loaded.diags);
    expect_values(&loaded.surface.borders, "...1.");
    expect_values(&loaded.surface.rivers, "#....");
    test_expect_diag(load_layers("{'borders': 'a.png', 'where': {'n': 2}}").diags,
                     "misplaced-field");
}

Test(feature_set, a_name_that_only_ignored_points_have_is_missing) {
    test_write_text("a.geojson",
                    quoted(string_format(test_arena(), "%s%s", cell(0, ""),
                                         "{'properties': {'name': 'a'}, "
                                         "'geometry': {'type': 'Point', 'coordinates': [0, 0]}}")));
    test_expect_diag(load_layers("{'geojson': 'a.geojson', 'kind': 'land', 'area': 'name'}").diags,
                     "unknown-property");
}

static Loaded load_files(const char *files) {
    return load_layers(
        string_format(test_arena(), "{'geojson': %s, 'kind': 'land', 'area': 'name'}", files));
}

Test(feature_set, lists_and_patterns_make_one_layer) {
    test_write_text("a.json", quoted(cell(0, "'name': 'a'")));
    test_write_text("in/b.json", quoted(cell(1, "'name': 'b'")));
    test_write_text("in/far.json", quoted(cell(50, "")));
    test_write_text("in/.b.json", "an editor's");
    test_write_text("in/deep/c.json", quoted(cell(2, "'name': 'c'")));
    test_write_text("odd{1}/d?.geojson", quoted(cell(3, "'name': 'd'")));
    test_write_text("odd[1]/e[1].geojson", quoted(cell(4, "'name': 'e'")));
    const struct {
        const char *files, *sketch;
        uint32_t count;
    } cases[] = {
        {"['in/b.json', 'a.json', './a.json', 'in/*.json']", "ab~~~", 3},
        {"'*.json'", "a~~~~", 1},
        {"'*/*/?.json'", "~~c~~", 1},
        {"'**/*.json'", "abc~~", 4},
        {"'in\\\\{b,far}.json'", "~b~~~", 2},
        {"'odd{1}/d?.geojson'", "~~~d~", 1},
        {"'odd{1}/*'", "~~~d~", 1},
        {"'**/[a-b].json'", "ab~~~", 2},
        {"'**/[éca].json'", "a~c~~", 2},
        {"'[h-j]n/b.json'", "~b~~~", 1},
        {"'odd[1]/e[1].geojson'", "~~~~e", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_files(cases[i].files);
        expect_sketch(&loaded, cases[i].sketch);
        cr_assert_eq(loaded.diags->list.count, 0, "%s", cases[i].files);
        cr_assert_eq(map_file_sources(test_arena(), &loaded.map).count, 1 + cases[i].count);
    }
}

Test(feature_set, only_a_field_that_takes_patterns_says_that_one_matches_nothing) {
    test_write_text("in/a.json", quoted(cell(0, "'name': 'a'")));
    test_expect_diag(load_files("'o*/a.json'").diags, "nothing-matches");
    test_expect_diag(load_files("'in/[b-z].json'").diags, "nothing-matches");
    Loaded loaded =
        load_layers("{'geojson': 'in/a.json', 'kind': 'land'}, {'borders': 'in/*.json'}");
    expect_contains(loaded.diags->list.items[0].message, "cannot read");
}

Test(feature_set, faults_of_a_set_name_their_file) {
    test_write_text("a.geojson", quoted(cell(50, "'name': 'a'")));
    test_write_text("b.geojson", quoted(cell(60, "'name': 'b'")));
    test_expect_diag(load_files("'*.geojson'").diags, "outside-bounds");
    test_write_text("c.geojson", quoted(cell(1, "'name': true")));
    expect_contains(test_expect_diag(load_files("'*.geojson'").diags, "bad-property")->where.file,
                    "c.geojson");
    expect_contains(
        test_expect_diag(load_files("['a.geojson', 'x*']").diags, "nothing-matches")->message,
        "x*");
    test_expect_diag(load_files("[]").diags, "bad-value");
    test_expect_diag(load_files("['a.geojson', 3]").diags, "wrong-type");
}
