// Columns from pictures and points, and what a build does with tables.
#include "table_fixture.h"

#include "edits/map_fixture.h"
#include "os/file.h"

SUITE(fill);

static MapFixture *map_with(const char *tables) {
    MapFixture *fixture = map_fixture_of_two_squares();
    map_fixture_set(fixture,
                    "\"locations\": {\"land\": 6}, \"bounds\": [0, 0, 40, 20], \"data\": [%s]",
                    with_double_quotes(tables));
    // Stretched over the map, each of these is five pixels wide.
    test_write_png("grey.png", (uint32_t[]){0x0a0a0a, 0x151515, 0, 0x282828, 0xffffff, 0, 0, 0}, 8,
                   1);
    return fixture;
}

static DataValue value_at(const MapFixture *fixture, Level level, uint32_t column, int32_t x) {
    const Atlas *atlas = &fixture->built.atlas;
    cr_assert_lt(column, atlas->data[level].count);
    return atlas->data[level]
        .items[column]
        .values[map_fixture_at(fixture, level, x, 10) - atlas->places[level]];
}

static void expect_areas(const MapFixture *fixture, uint32_t column, int64_t west, int64_t east) {
    cr_expect_eq(value_at(fixture, LEVEL_AREA, column, 0).number, west, "column %u", column);
    cr_expect_eq(value_at(fixture, LEVEL_AREA, column, 15).number, east, "column %u", column);
    cr_expect_not(value_at(fixture, LEVEL_AREA, column, 39).is_set);
}

#define OF_AREAS(columns) "{'level': 'area', 'columns': {" columns "}}"
#define COLUMN(name, type, fill) "'" name "': {'type': '" type "', 'fill': {" fill "}}"

Test(fill, greys_are_summed_averaged_and_scaled) {
    MapFixture *fixture = map_with(OF_AREAS(
        COLUMN("c", "integer", "'image': 'grey.png', 'combine': 'sum', 'total': 1000") ", " COLUMN(
            "b", "decimal",
            "'image': 'grey.png', "
            "'combine': 'mean', "
            "'step': 0.5, 'base': "
            "-8") ", " COLUMN("a",
                              "inte"
                              "ger",
                              "'ima"
                              "ge':"
                              " '"
                              "grey"
                              ".png"
                              "', "
                              "'com"
                              "bine"
                              "': "
                              "'sum"
                              "'") ", " COLUMN("d", "integer",
                                               "'image': 'grey.png', 'combine': 'mean'")));
    map_fixture_build(fixture);
    expect_areas(fixture, 0, 1550, 2000);
    expect_areas(fixture, 1, -25, 200);
    cr_expect_eq(fixture->built.atlas.data[LEVEL_AREA].items[1].decimals, 2);
    expect_areas(fixture, 2, 437, 563);
    expect_areas(fixture, 3, 16, 20);
}

Test(fill, a_legend_gives_the_values_of_a_painted_picture) {
    MapFixture *fixture =
        map_with(OF_AREAS(COLUMN("culture", "text",
                                 "'image': 'grey.png', 'legend': 'l.csv', 'combine': "
                                 "'majority'") ", " COLUMN("soil", "decimal",
                                                           "'image': 'grey.png', 'legend': "
                                                           "'l.csv', 'combine': 'mean', "
                                                           "'property': 'yield'")));
    const char *legend = "color;culture;yield\n#0a0a0a;saxon;1,5\n#151515;jute;2\n#000000;;\n"
                         "#282828;norse;4\n";
    test_write_text("l.csv", legend);
    map_fixture_refuse(fixture, "unknown-color");
    test_write_text("l.csv", string_format(test_arena(), "%s#ffffff;;rich\n", legend));
    cr_expect_eq(map_fixture_refuse(fixture, "bad-cell")->where.line, 6);
    test_write_text("l.csv", string_format(test_arena(), "%s#ffffff\n", legend));
    map_fixture_build(fixture);
    cr_expect_str_eq(value_at(fixture, LEVEL_AREA, 0, 0).text, "jute");
    cr_expect_str_eq(value_at(fixture, LEVEL_AREA, 0, 15).text, "norse");
    expect_areas(fixture, 1, 175, 400);
}

Test(fill, points_go_to_the_nearest_location_that_counts) {
    MapFixture *fixture = map_with(OF_AREAS(
        COLUMN("a", "integer", "'csv': 'p.csv', 'property': 'souls', 'combine': 'sum'") ", " COLUMN("b", "integer", "'csv': 'p.csv', 'combine': 'sum'") ", " COLUMN(
            "c", "integer",
            "'csv': 'p.csv', 'property': 'souls', "
            "'combine': 'majority'") ", " COLUMN("d",
                                                 "i"
                                                 "n"
                                                 "t"
                                                 "e"
                                                 "g"
                                                 "e"
                                                 "r",
                                                 "'"
                                                 "g"
                                                 "e"
                                                 "o"
                                                 "j"
                                                 "s"
                                                 "o"
                                                 "n"
                                                 "'"
                                                 ":"
                                                 " "
                                                 "'"
                                                 "p"
                                                 "."
                                                 "j"
                                                 "s"
                                                 "o"
                                                 "n"
                                                 "'"
                                                 ","
                                                 " "
                                                 "'"
                                                 "p"
                                                 "r"
                                                 "o"
                                                 "p"
                                                 "e"
                                                 "r"
                                                 "t"
                                                 "y"
                                                 "'"
                                                 ":"
                                                 " "
                                                 "'"
                                                 "n"
                                                 "'"
                                                 ","
                                                 " "
                                                 "'"
                                                 "c"
                                                 "o"
                                                 "m"
                                                 "b"
                                                 "i"
                                                 "n"
                                                 "e"
                                                 "'"
                                                 ":"
                                                 " "
                                                 "'"
                                                 "s"
                                                 "u"
                                                 "m"
                                                 "'") ", " COLUMN("e", "integer",
                                                                  "'csv': 'p.csv', 'combine': "
                                                                  "'sum', 'kinds': ['sea']")));
    test_write_text("p.csv", "x,y,souls\n1,6,9\n2,6,7\n3,6,9\n4,6,\n22,10,\"1,000\"\n39,0,5\n");
    test_write_text("p.json",
                    with_double_quotes("{'type': 'Feature', 'properties': {'n': 2.500}, "
                                       "'geometry': {'type': 'Point', 'coordinates': [3, 10]}}"));
    map_fixture_build(fixture);
    expect_areas(fixture, 0, 25, 1000);
    expect_areas(fixture, 1, 4, 1);
    expect_areas(fixture, 2, 9, 1000);
    expect_areas(fixture, 3, 3, 0);
    cr_expect_eq(value_at(fixture, LEVEL_AREA, 4, 39).number, 6);
    cr_expect_eq(test_expect_diag(fixture->diags, "bad-data")->where.line, 7);
}

Test(fill, sums_that_are_too_large_or_nothing_are_refused) {
    MapFixture *fixture = map_with(
        OF_AREAS(COLUMN("a", "integer", "'image': 'grey.png', 'combine': 'sum', 'step': 1e17")));
    expect_contains(map_fixture_refuse(fixture, "bad-data")->message, "too large");
    fixture = map_with(OF_AREAS(
        COLUMN("a", "integer", "'image': 'grey.png', 'combine': 'sum', 'step': 0, 'total': 5")));
    expect_contains(map_fixture_refuse(fixture, "bad-data")->message, "all 0");
}

#define STARTED                                                                      \
    "{'csv': 't.csv', 'level': 'area', 'columns': {" CULTURE ", 'people': {'type': " \
    "'integer', 'carry': 'share', 'fill': {'image': 'grey.png', 'combine': 'sum'}}}}"

Test(fill, a_fix_starts_the_table_which_then_holds) {
    MapFixture *fixture = map_with(STARTED);
    map_fixture_build(fixture);
    test_expect_diag(fixture->diags, "stale-data");
    cr_expect_not(file_exists(test_path("t.csv")));
    expect_contains(test_mapc(1, "data").out, "missing column \"people\"");
    test_mapc(0, "data", "--fix");
    cr_expect_str_eq(contents_of("t.csv"), "\uFEFFkey,culture,people\neast,,2000\nwest,,1550\n");
    test_write_text("t.csv", "key,culture,people\neast,,7\nwest,,8\n");
    test_write_text("grey.png", "no longer read");
    map_fixture_build(fixture);
    cr_expect_null(diag_find(fixture->diags, DIAG_STALE_DATA));
    expect_areas(fixture, 1, 8, 7);
}

Test(fill, a_fix_adds_the_column_to_a_table_but_only_for_the_ledgers_map) {
    MapFixture *fixture = map_with(STARTED);
    test_write_text("t.csv", "culture;key;notes\r\njute;west\r\n");
    map_fixture_build(fixture);
    map_fixture_paint(fixture, WEST, (Box){0, 0, 10, 5});
    map_fixture_save(fixture);
    expect_contains(test_mapc(1, "data", "--fix").err, "run mapc build first");
    map_fixture_build(fixture);
    cr_expect_str_eq(fixed(0, contents_of("t.csv")),
                     "culture;key;notes;people\r\n;east;;2000\r\njute;west;;2325\r\n");
}

Test(fill, a_series_of_drafts_sees_a_table_change) {
    MapFixture *fixture = map_with("{'csv': 't.csv', 'level': 'area', 'columns': {" PEOPLE "}}");
    Memo *memo = memo_create(test_arena());
    for (int64_t people = 5; people < 1000; people *= 10) {
        test_write_text("t.csv", string_format(test_arena(), "key,people\nwest,%d\n", (int)people));
        BuildOptions options = build_defaults();
        options.map = test_path("map.json");
        options.draft = true;
        options.memo = memo;
        if (people == 5) {
            map_fixture_save(fixture);
            cr_expect_str_eq(build_inputs(test_arena(), &options).items[4], test_path("t.csv"));
        }
        fixture->built = build_run(test_arena(), &options, test_diags());
        expect_areas(fixture, 0, people, 0);
        memo_end_round(memo, true);
    }
}
