#include "source/inspect.h"
#include "source/load.h"

SUITE(inspect);

Test(inspect, lists_colors_by_how_much_they_cover) {
    write_sketch("a.png", "rgbb/bbgk");
    PictureFacts facts;
    cr_assert(inspect_picture(test_arena(), test_path("a.png"), &facts, test_diags()));
    cr_assert(facts.width == 4 && facts.height == 2 && facts.clear_pixels == 0);
    const ColorCount expected[] = {
        {0x0000ff, 4, {2, 0}}, {0x00ff00, 2, {1, 0}}, {0xff0000, 1, {0, 0}}, {0, 1, {3, 1}}};
    cr_assert_eq(facts.color_count, COUNT_OF(expected));
    cr_assert_arr_eq(facts.colors, expected, sizeof expected);
}

Test(inspect, lists_the_bounds_and_text_properties_of_polygons) {
    const char *path = test_write_text(
        "a.json", quoted("[{'properties': {'pop': 1, 'name': 'A', 'in': 'X'}, 'geometry':"
                         "  {'type': 'Polygon', 'coordinates': [[[1, 2], [3, 2], [3, 5]]]}},"
                         " {'properties': {'in': ' X', 'name': 7, 'note': ''}, 'geometry':"
                         "  {'type': 'Polygon', 'coordinates': [[[-4, 2], [0, 2], [0, 3]]]}},"
                         " {'properties': {'name': null, 'in': 'Y'}, 'geometry': null},"
                         " {'properties': {'city': 'C'}, 'geometry':"
                         "  {'type': 'Point', 'coordinates': [90, 90]}}]"));
    GeoJsonFacts facts;
    cr_assert(inspect_geojson(test_arena(), (Strings){&path, 1, 1}, &facts, test_diags()));
    cr_assert(facts.features == 3 && facts.points_or_lines == 1 && facts.has_bounds);
    Bounds bounds = facts.bounds;
    cr_assert(bounds.west == -4 && bounds.south == 2 && bounds.east == 3 && bounds.north == 5);
    cr_assert_eq(facts.property_count, 2);
    const PropertyFacts *found = facts.properties;
    cr_assert(string_equal(found[0].name, "name") && found[0].features == 2 &&
              found[0].distinct == 2);
    cr_assert(string_equal(found[1].name, "in") && found[1].features == 3 &&
              found[1].distinct == 2);
}

Test(inspect, an_empty_collection_has_no_bounds) {
    GeoJsonFacts facts;
    const char *path = test_write_text("a.json", "{\"features\": []}");
    cr_assert(inspect_geojson(test_arena(), (Strings){&path, 1, 1}, &facts, test_diags()));
    cr_assert(!facts.has_bounds && facts.features == 0 && facts.property_count == 0);
}

Test(inspect, reports_files_of_another_kind) {
    const char *path = test_write_text("a.txt", "hello");
    Diagnostics *diags = test_diags();
    cr_assert_not(inspect_picture(test_arena(), path, &(PictureFacts){0}, diags));
    cr_assert_not(inspect_geojson(test_arena(), (Strings){&path, 1, 1}, &(GeoJsonFacts){0}, diags));
    test_expect_diag(diags, "not-png");
    test_expect_diag(diags, "bad-geojson");
}
