#include "source/load.h"

#include <glob.h>

SUITE(polygon_layer);

#define SMALL "'size': [4, 2], 'bounds': [0, 0, 4, 2]"
#define WORLD "'size': [8, 4], 'bounds': [-180, -90, 180, 90]"
#define NAMED ", 'area': 'name'"
#define RING "[[0, 0], [2, 0], [2, 1], [0, 1], [0, 0]]"
#define POLYGON "{'type': 'Polygon', 'coordinates': [" RING "]}"
#define FEATURE "{'type': 'Feature', 'properties': {}, 'geometry': " POLYGON "}"

static Loaded load_land(const char *frame, const char *fields, const char *geojson) {
    test_write_text("a.geojson", quoted(geojson));
    return load_map(string_format(test_arena(),
                                  "{%s, 'layers': [{'geojson': 'a.geojson', 'kind': 'land'%s}]}",
                                  frame, fields));
}

static const char *box(const char *properties, int west, int south, int east, int north) {
    return string_format(test_arena(),
                         "{'type': 'Feature', 'properties': {%s}, 'geometry': {'type': 'Polygon', "
                         "'coordinates': [[[%d, %d], [%d, %d], [%d, %d], [%d, %d]]]}}\n",
                         properties, west, south, east, south, east, north, west, north);
}

static const char *polygon(const char *rings) {
    return string_format(test_arena(), "{'type': 'Polygon', 'coordinates': [%s]}", rings);
}

static const char *both(const char *a, const char *b) {
    return string_format(test_arena(), "%s%s", a, b);
}

Test(polygon_layer, reads_every_way_to_write_one_polygon) {
    const char *const files[] = {
        POLYGON,
        FEATURE,
        "{'type': 'FeatureCollection', 'crs': {'type': 'name'}, 'features': [" FEATURE "]}",
        "{'features': [null, {'geometry': " POLYGON ", 'properties': null, 'id': 3}]}",
        "[" FEATURE "]",
        "\x1e" FEATURE "\n\x1e{'type': 'Feature', 'geometry': null}\n",
        "\357\273\277{'coordinates': [[], [" RING "]], 'bbox': [9, 9], 'type': 'MultiPolygon'}",
        "{'type': 'MultiPolygon', 'coordinates': [[" RING "], [" RING "]]}",
        "{'type': 'polygon', 'coordinates': [[[0, 1, 7], [2, 1, 7, null], [2e0, 0, 7], [0, 0]]]}",
        "{'type': 'Feature', 'properties': {'x': NaN, 'y': {'z': []}}, 'geometry': " POLYGON "}",
        "{'type': 'GeometryCollection', 'geometries': [{'type': 'Point', 'coordinates': [3, 1]},"
        " {'coordinates': [[[2, 0], [4, 0], [4, 2]]], 'type': 'MultiLineString'},"
        " {'type': 'GeometryCollection', 'geometries': [" POLYGON "]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Loaded loaded = load_land(SMALL, "", files[i]);
        expect_sketch(&loaded, "~~~~/++~~");
        cr_assert_eq(loaded.diags->list.count, 0, "%s", files[i]);
    }
}

Test(polygon_layer, holes_stay_open_in_either_winding_and_may_hold_islands) {
    Loaded loaded =
        load_land("'size': [5, 5], 'bounds': [0, 0, 5, 5]", "",
                  "{'type': 'MultiPolygon', 'coordinates': ["
                  "[[[0, 0], [5, 0], [5, 5], [0, 5]], [[1, 1], [4, 1], [4, 4], [1, 4]]],"
                  "[[[2, 2], [2, 3], [3, 3], [3, 2]]]]}");
    expect_sketch(&loaded, "+++++/+~~~+/+~+~+/+~~~+/+++++");
}

Test(polygon_layer, the_smaller_of_two_features_shows) {
    const char *large = box("'name': 'L'", 0, 0, 4, 2);
    const char *small = box("'name': 'S'", 1, 0, 2, 1);
    Loaded loaded = load_land(SMALL, NAMED, both(small, large));
    expect_sketch(&loaded, "LLLL/LSLL");
}

// Features of equal name and size are among them, so rows are compared, not only names.
Test(polygon_layer, the_order_of_features_never_matters) {
    enum { COUNT = 12, SIDE = 8 };
    const char *frame = "'size': [8, 8], 'bounds': [0, 0, 8, 8]";
    uint64_t state = 11;
    for (int round = 0; round < 20; round++) {
        const char *features[COUNT];
        const char *forwards = "";
        const char *backwards = "";
        for (int i = 0; i < COUNT; i++) {
            int x = (int)test_random(&state, SIDE - 1);
            int y = i % 6;
            const char *name =
                (const char *[]){"'name': 'A'", "'name': 'B'", "'name': null"}[i / 4];
            features[i] = box(name, x, y, x + 2, y + 2 + (int)test_random(&state, 2));
            forwards = both(forwards, features[i]);
            backwards = both(features[i], backwards);
        }
        Loaded a = load_land(frame, NAMED, forwards);
        Loaded b = load_land(frame, NAMED, backwards);
        cr_assert(a.ok && b.ok);
        int wrong = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            uint32_t in_a = paint_row(runmap_at(&a.surface.paint, (Point){i % SIDE, i / SIDE}));
            uint32_t in_b = paint_row(runmap_at(&b.surface.paint, (Point){i % SIDE, i / SIDE}));
            wrong += in_b != (in_a == COUNT ? COUNT : COUNT - 1 - in_a);
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
}

Test(polygon_layer, uncovered_pixels_join_the_nearest_sea) {
    test_write_text("s.json",
                    quoted(both(box("'n': 'w'", 0, 0, 1, 1), box("'n': 'e'", 5, 0, 6, 1))));
    test_write_text("l.json", quoted(box("", 1, 0, 2, 1)));
    const char *rest = "'size': [9, 1], 'bounds': [0, 0, 9, 1], 'layers': [{'geojson': 's.json', "
                       "'kind': 'sea', 'area': 'n'}, {'geojson': 'l.json', 'kind': 'land'}]}";
    Loaded loaded = load_map(both("{", rest));
    expect_sketch(&loaded, "w+weeeeee");
    loaded = load_map(both("{'wrap': true, ", rest));
    expect_sketch(&loaded, "w+weeeeew");
    cr_assert_eq(loaded.surface.rows.count, 3);
}

Test(polygon_layer, shapes_cross_the_antimeridian_however_that_is_written) {
    const char *const files[] = {
        polygon("[[135, 0], [225, 0], [225, 45], [135, 45]]"),
        polygon("[[-225, 0], [-135, 0], [-135, 45], [-225, 45]]"),
        polygon("[[135, 0], [178, 0], [-178, 0], [-135, 0], [-135, 45], [-178, 45], [178, 45],"
                " [135, 45]]"),
        polygon("[[180, 0], [-180, 0], [-175, 0], [-135, 0], [-135, 45], [-175, 45], [-180, 45],"
                " [180, 45], [175, 45], [135, 45], [135, 0], [175, 0], [180, 0]]"),
        both(box("", 135, 0, 180, 45), box("", -180, 0, -135, 45)),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Loaded loaded = load_land(WORLD ", 'wrap': true", "", files[i]);
        expect_sketch(&loaded, "~~~~~~~~/+~~~~~~+/~~~~~~~~/~~~~~~~~");
        cr_assert_eq(loaded.diags->list.count, 0);
        loaded = load_land(WORLD, "", files[i]);
        expect_sketch(&loaded, "~~~~~~~~/+~~~~~~+/~~~~~~~~/~~~~~~~~");
        loaded = load_land("'size': [4, 1], 'bounds': [90, 0, -90, 45]", "", files[i]);
        expect_sketch(&loaded, "~++~");
    }
}

Test(polygon_layer, a_hole_may_lie_across_the_antimeridian_from_its_ring) {
    Loaded loaded = load_land(WORLD ", 'wrap': true", "",
                              polygon("[[90, -45], [270, -45], [270, 90], [90, 90]],"
                                      "[[-180, 0], [-135, 0], [-135, 45], [-180, 45]]"));
    expect_sketch(&loaded, "++~~~~++/~+~~~~++/++~~~~++/~~~~~~~~");
}

Test(polygon_layer, a_doubtful_edge_goes_the_short_way_only_on_a_map_that_does) {
    const char *wide = box("", 135, 0, -135, 45);
    Loaded loaded = load_land(WORLD ", 'wrap': true", "", wide);
    expect_sketch(&loaded, "~~~~~~~~/+~~~~~~+/~~~~~~~~/~~~~~~~~");
    expect_contains(test_expect_diag(loaded.diags, "long-edge")->hint, "-135 as 225");
    loaded = load_land(WORLD, "", wide);
    expect_sketch(&loaded, "~~~~~~~~/~++++++~/~~~~~~~~/~~~~~~~~");
}

Test(polygon_layer, wide_shapes_stay_wide) {
    const char *const cases[][2] = {
        {box("", -180, 0, 180, 45), "~~~~~~~~/++++++++/~~~~~~~~/~~~~~~~~"},
        {box("", -250, 0, 250, 45), "~~~~~~~~/++++++++/~~~~~~~~/~~~~~~~~"},
        {box("", -180, 0, 45, 45), "~~~~~~~~/+++++~~~/~~~~~~~~/~~~~~~~~"},
        {polygon("[[-135, 0], [135, 0], [135, 45], [0, 45], [-135, 45]]"),
         "~~~~~~~~/~++++++~/~~~~~~~~/~~~~~~~~"},
        {polygon("[[-180, -45], [0, -45], [179, -45], [180, -45], [180, -90], [-180, -90]]"),
         "~~~~~~~~/~~~~~~~~/~~~~~~~~/++++++++"},
        {polygon("[[0, -45], [178, -45], [-178, -45]]"), "~~~~~~~~/~~~~~~~~/~~~~~~~~/++++++++"},
        {polygon("[[0, 45], [-178, 45], [178, 45]]"), "++++++++/~~~~~~~~/~~~~~~~~/~~~~~~~~"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_land(WORLD ", 'wrap': true", "", cases[i][0]);
        expect_sketch(&loaded, cases[i][1]);
    }
}

Test(polygon_layer, other_units_than_degrees_have_no_antimeridian) {
    Loaded loaded = load_land("'size': [4, 1], 'bounds': [-400, 0, 400, 200], 'wrap': true", "",
                              box("", -178, 0, 178, 200));
    expect_sketch(&loaded, "~++~");
}

Test(polygon_layer, properties_give_names_and_keys) {
    Loaded loaded = load_land(
        SMALL, NAMED ", 'region': 'in', 'subcontinent_key': 'code'",
        both(box("'name': ' Ri\\u0301o ', 'in': 12.0, 'key': 'rio', 'region_key': 'r', 'code': 70",
                 0, 0, 1, 1),
             "{'type': 'Feature', 'properties': {'name': 'Sunk', 'in': ''}, 'geometry': null}"));
    test_expect_no_failure(loaded.diags);
    const SourceRow *rows = loaded.surface.rows.items;
    cr_assert_str_eq(rows[0].name[LEVEL_AREA], "Río");
    cr_assert_str_eq(rows[0].name[LEVEL_REGION], "12");
    cr_assert_str_eq(rows[0].key[LEVEL_AREA], "rio");
    cr_assert_str_eq(rows[0].key[LEVEL_REGION], "r");
    cr_assert_str_eq(rows[0].key[LEVEL_SUBCONTINENT], "70");
    cr_assert_str_eq(rows[1].name[LEVEL_AREA], "Sunk");
    cr_assert(!rows[1].name[LEVEL_REGION] && !rows[1].key[LEVEL_AREA] && rows[1].where.line == 2);
}

Test(polygon_layer, a_key_property_that_means_something_else_can_be_set_aside) {
    const char *file = box("'key': 'TR-34'", 0, 0, 1, 1);
    expect_contains(test_expect_diag(load_land(SMALL, "", file).diags, "bad-key")->hint,
                    "\"key\": null");
    cr_assert(load_land(SMALL, ", 'key': null", file).ok);
    cr_assert(load_land(SMALL, ", 'area': 'key'", file).ok);
}

Test(polygon_layer, a_property_that_no_feature_has_is_an_error) {
    Loaded loaded = load_land(SMALL, NAMED, box("'NAME': 'A', 'pop': 3", 0, 0, 1, 1));
    expect_contains(test_expect_diag(loaded.diags, "unknown-property")->hint, "NAME");
}

Test(polygon_layer, coordinates_that_miss_the_bounds_are_explained) {
    const char *frame = "'size': [4, 2], 'bounds': [25, 35, 35, 45]";
    const char *const cases[][3] = {
        {box("", 3000000, 4000000, 3100000, 4100000), "outside-bounds", "EPSG:4326"},
        {box("", 38, 27, 40, 29), "outside-bounds", "swapped"},
        {box("", -10, -10, -5, -5), "outside-bounds", "units"},
        {box("", -900000, -900000, 900000, 900000), "ill-fitting-bounds", "EPSG:4326"},
        {box("", 25, 35, 26, 36), "ill-fitting-bounds", "units"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_land(frame, "", cases[i][0]);
        const Diagnostic *found = test_expect_diag(loaded.diags, cases[i][1]);
        expect_contains(found->message, "[25, 35, 35, 45]");
        expect_contains(found->hint, cases[i][2]);
        cr_assert_eq(loaded.ok, i >= 3);
    }
}

Test(polygon_layer, points_and_lines_are_left_out_with_a_warning) {
    Loaded loaded =
        load_land(SMALL, "", POLYGON "\n{'type': 'LineString', 'coordinates': " RING "}");
    expect_sketch(&loaded, "~~~~/++~~");
    cr_assert_eq(test_expect_diag(loaded.diags, "not-polygons")->where.line, 2);
    cr_assert_eq(loaded.surface.rows.count, 2);
    loaded = load_land(SMALL, NAMED, "{'type': 'FeatureCollection', 'features': []}");
    expect_sketch(&loaded, "~~~~/~~~~");
    test_expect_diag(loaded.diags, "empty-layer");
}

Test(polygon_layer, all_faults_come_in_one_run) {
    Loaded loaded = load_land(SMALL, NAMED,
                              "[{'type': 'Polygon', 'coordinates': [[['0', '0']]]},\n"
                              "{'type': 'Polygon', 'coordinates': [[[0]]]},\n"
                              "{'type': 'Polygon', 'coordinates': [[[0, 0], [[1, 1]]]]},\n"
                              "{'type': 'Polygon', 'coordinates': [[[0, 1e300]]]},\n"
                              "{'type': 'Polygno', 'coordinates': []},\n"
                              "{'type': 'Polygon'},\n"
                              "{'type': 'Feature', 'geometry': 'POINT (1 2)'},\n"
                              "{'type': 'Feature', 'properties': {'name': ['a']}}]");
    cr_assert_eq(loaded.diags->failures, 8);
    for (uint32_t i = 0; i < 8; i++) {
        const Diagnostic *fault = &loaded.diags->list.items[i];
        cr_assert_str_eq(diag_name(fault->id), i < 4   ? "bad-coordinates"
                                               : i < 7 ? "bad-geojson"
                                                       : "bad-property");
        cr_assert_eq(fault->where.line, i + 1);
    }
}

Test(polygon_layer, a_fault_in_every_feature_is_summed_up) {
    const char *file = "";
    for (int i = 0; i < 25; i++) {
        file = both(file, box("'key': 'No'", 0, 0, 1, 1));
    }
    Loaded loaded = load_land(SMALL, "", file);
    cr_assert_eq(count_diags(loaded.diags, "bad-key"), 20);
    expect_contains(test_expect_diag(loaded.diags, "more-faults")->message, "5 more");
}

Test(polygon_layer, other_formats_are_refused) {
    const char *const cases[][3] = {{"{'type': 'Topology'}", "bad-geojson", "TopoJSON"},
                                    {"<?xml?><kml/>", "bad-geojson", "export"},
                                    {"// mine\n" POLYGON, "bad-json", "comments"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_land(SMALL, "", cases[i][0]);
        expect_contains(test_expect_diag(loaded.diags, cases[i][1])->hint, cases[i][2]);
    }
}

Test(polygon_layer, a_file_cut_anywhere_is_an_error) {
    const char *file = "{'type': 'FeatureCollection', 'features': [" FEATURE "]}";
    for (size_t size = 0; size < strlen(file); size++) {
        Loaded loaded = load_land(SMALL, "", slice_copy(test_arena(), (Slice){file, size}));
        test_expect_diag(loaded.diags, size ? "bad-json" : "bad-geojson");
        cr_assert_eq(loaded.diags->failures, 1);
    }
}

Test(polygon_layer, takes_every_file_of_a_public_set) {
    const char *folder = test_shared("formats/geojson");
    glob_t found;
    cr_assert_eq(glob(both(folder, "/*.geojson"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = test_read(found.gl_pathv[i]).bytes;
        Loaded loaded = load_land("'size': [600, 600], 'bounds': [0, 0, 60, 60]", "", file);
        test_expect_no_failure(loaded.diags);
        bool paints = loaded.surface.paint.runs.count > 600;
        cr_assert(paints || loaded.diags->list.count, "%s", found.gl_pathv[i]);
        cr_assert(!paints || strstr(file, "Polygon"), "%s", found.gl_pathv[i]);
    }
    globfree(&found);
}
