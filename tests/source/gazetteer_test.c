#include "source/load.h"
#include "source/tables/number.h"

SUITE(gazetteer);

#define GLOBE "'bounds': [-180, -90, 180, 90], "
#define TABLE "'names': {'csv': 'n.csv', 'rank': 'people'"

static Loaded load_with(const char *fields) {
    uint32_t pixels[36 * 18] = {0};
    test_write_png("a.png", pixels, 36, 18);
    return load_map(
        string_format(test_arena(), "{'layers': [{'locations': 'a.png'}], %s}", fields));
}

// Each is written name@x,y, with ! if it is important.
static void expect_places(const char *fields, const char *expected) {
    Loaded loaded = load_with(fields);
    test_expect_no_failure(loaded.diags);
    Text found = {.arena = test_arena()};
    for (uint32_t i = 0; i < loaded.surface.gazetteer.count; i++) {
        GazetteerEntry one = loaded.surface.gazetteer.items[i];
        text_addf(&found, "%s%s@%d,%d%s", i ? " " : "", one.key ? one.key : one.name, one.point.x,
                  one.point.y, one.important ? "!" : "");
    }
    cr_assert(string_equal(found.bytes, expected), "found %s, expected %s", found.bytes, expected);
}

Test(gazetteer, come_by_rank_after_the_pins) {
    test_write_text(
        "n.geojson",
        quoted("[{'properties': {'name': 'B', 'n': 5}, 'geometry': {'coordinates': [180, -90], "
               "'type': 'Point'}}, {'properties': {'name': 'A', 'n': '70', 'capital': true}, "
               "'geometry': {'type': 'MultiPoint', 'coordinates': [[185, 1, 0]]}},"
               "{'properties': {'name': 'C', 'capital': false}, 'geometry': {'type': 'Point', "
               "'coordinates': [1, 1]}}, {'properties': {'name': 'D'}, 'geometry': null}]"));
    expect_places(GLOBE
                  "'names': {'geojson': 'n.geojson', 'rank': 'n', 'important': 'capital'},"
                  "'pins': [{'key': 'q', 'at': [3, 4]}, {'key': 'p', 'coordinates': [-5, 85]}]",
                  "p@17,0! q@3,4! A@0,8! B@35,17 C@18,8");
    test_expect_diag(load_with(GLOBE "'names': 'n.geojson'").diags, "not-points");
}

Test(gazetteer, are_important_as_the_map_file_says) {
    test_write_text("n.csv", "Name;X;Y;People;Capital\nA;1;1;30;\nB;2;2;20;x\nC;3;3;;no\n");
    expect_places(TABLE "}", "A@1,1! B@2,2 C@3,3");
    expect_places(TABLE "}, 'locations': {'land': 10}", "A@1,1 B@2,2 C@3,3");
    expect_places(TABLE ", 'important': 20}", "A@1,1! B@2,2! C@3,3");
    expect_places(TABLE ", 'important': 20, 'invert': true}", "B@2,2! A@1,1 C@3,3");
    expect_places(TABLE ", 'important': 'capital'}", "A@1,1 B@2,2! C@3,3");
    expect_places(TABLE ", 'important': true}", "A@1,1! B@2,2! C@3,3!");
    expect_places(TABLE ", 'important': false}", "A@1,1 B@2,2 C@3,3");
}

Test(gazetteer, a_table_may_pin_and_leaves_out_what_is_off_the_map) {
    test_write_text("n.csv", "name;lat;lon;key\nA;10,125;10,5;\nB;50;90;\n;5;5;pinned\nC;;;\n");
    expect_places("'bounds': [0, 0, 36, 18], 'names': 'n.csv'", "pinned@5,13! A@10,7");
    test_expect_diag(load_with("'names': 'n.csv'").diags, "missing-field");
    test_expect_diag(load_with("'bounds': [100, 0, 110, 9], 'names': 'n.csv'").diags,
                     "outside-bounds");
    test_expect_diag(load_with(GLOBE TABLE "}").diags, "missing-column");
    test_expect_diag(
        load_with(GLOBE "'names': 'n.csv', 'pins': [{'key': 'pinned', 'at': [0, 0]}]").diags,
        "repeated-key");
    test_expect_diag(load_with("'pins': [{'key': 'p', 'at': [36, 0]}]").diags, "pin-off-map");
    test_expect_diag(load_with("'pins': [{'key': 'p'}]").diags, "missing-field");
}

Test(gazetteer, numbers_are_read_as_spreadsheets_write_them) {
    const struct {
        const char *text;
        NumberStyle style;
        double number;
    } cases[] = {
        {"1,250", NUMBER_PLAIN, 1250},          {"1.250", NUMBER_PLAIN, 1.25},
        {"1,250", NUMBER_FRACTION, 1.25},       {"1.250.000", NUMBER_UNSURE, 1250000},
        {"1.250,5", NUMBER_UNSURE, 1250.5},     {"1 250", NUMBER_UNSURE, 1250},
        {"\u22120,125", NUMBER_UNSURE, -0.125}, {"+007", NUMBER_PLAIN, 7},
        {"1.5E+06", NUMBER_UNSURE, 1500000},    {".5", NUMBER_PLAIN, 0.5},
    };
    double number = 0;
    Diagnostics *diags = test_diags();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert(
            number_read(slice_of(cases[i].text), cases[i].style, "f", (Where){0}, &number, diags));
        cr_assert_eq(number, cases[i].number, "%s", cases[i].text);
    }
    const char *const refused[] = {"", "n/a", "1.250", "1,2,3", "--1", "12 km", "1e999"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        cr_assert_not(
            number_read(slice_of(refused[i]), NUMBER_UNSURE, "f", (Where){0}, &number, diags), "%s",
            refused[i]);
    }
    cr_assert(count_diags(diags, "ambiguous-number") == 1 && count_diags(diags, "bad-number") == 4);
}

Test(gazetteer, the_world_has_its_cities_rivers_and_heights) {
    const char *world = test_shared("maps/world");
    Loaded loaded = load_map(
        string_format(test_arena(),
                      "{" GLOBE "'layers': [{'image': '%s/areas.png', 'legend': '%s/legend.csv'}], "
                      "'names': {'geojson': '%s/cities.geojson', 'rank': 'population'}, "
                      "'rivers': {'geojson': '%s/rivers.geojson', 'rank': 'rank'}, "
                      "'elevation': '%s/elevation.png'}",
                      world, world, world, world, world));
    cr_assert(loaded.ok && loaded.diags->list.count == 0);
    cr_assert_eq(loaded.surface.gazetteer.count, 7343);
    cr_assert_str_eq(loaded.surface.gazetteer.items[0].name, "Tokyo");
    cr_assert_gt(loaded.surface.rivers.runs.count, 10 * 4096);
    const Point tibet = {6100, 1300};
    cr_assert_gt(elevation_at(&loaded.surface.elevation, tibet) * 30, 4000);
}
