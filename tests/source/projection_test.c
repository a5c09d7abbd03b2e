#include "source/load.h"
#include "source/vectors/projection.h"

#include <math.h>

SUITE(projection);

Test(projection, agrees_with_the_textbook) {
    for (int tenths = -890; tenths <= 890; tenths += 5) {
        double angle = tenths * M_PI / 1800;
        cr_assert_float_eq(projection_northing(PROJECTION_MERCATOR, tenths / 10.0),
                           log(tan(M_PI / 4 + angle / 2)), 1e-11);
        cr_assert_float_eq(projection_northing(PROJECTION_MILLER, tenths / 10.0),
                           1.25 * log(tan(M_PI / 4 + 0.4 * angle)), 1e-13);
    }
}

Test(projection, gives_the_latitude_back) {
    for (Projection projection = 0; projection < PROJECTION_COUNT; projection++) {
        for (int tenths = -890; tenths <= 890; tenths += 5) {
            double northing = projection_northing(projection, tenths / 10.0);
            cr_assert_float_eq(projection_latitude(projection, northing), tenths / 10.0, 1e-10);
        }
    }
}

Test(projection, bends_polygons_rivers_and_places_alike) {
    test_write_text("l.json", quoted("{'type': 'Polygon', 'coordinates': "
                                     "[[[0, 60], [9, 60], [9, 90], [0, 90]]]}"));
    test_write_text("r.json", quoted("{'type': 'LineString', 'coordinates': [[0, 60], [9, 60]]}"));
    const struct {
        const char *name, *land, *river;
        int32_t row;
    } cases[] = {
        {"equirectangular", "+/+/+/~/~/~/~/~/~/~", "././#/././././././.", 2},
        {"Mercator", "+/+/+/+/+/~/~/~/~/~", "././././#/././././.", 4},
        {"miller", "+/+/+/+/~/~/~/~/~/~", "./././#/./././././.", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_map(string_format(
            test_arena(),
            "{'size': [1, 10], 'bounds': [0, 0, 9, 81], 'projection': '%s', 'rivers': 'r.json', "
            "'layers': [{'geojson': 'l.json', 'kind': 'land'}], "
            "'pins': [{'key': 'p', 'coordinates': [4, 60]}]}",
            cases[i].name));
        cr_assert(loaded.ok);
        expect_values(&loaded.surface.rivers, cases[i].river);
        cr_assert_eq(loaded.surface.gazetteer.items[0].point.y, cases[i].row);
        expect_sketch(&loaded, cases[i].land);
    }
}

Test(projection, needs_bounds_that_it_can_draw) {
#define LAYER "{'layers': [{'locations': 'a.png'}], "
    test_expect_diag(load_map(LAYER "'projection': 'miller'}").diags, "missing-field");
    test_expect_diag(load_map(LAYER "'projection': 'robinson'}").diags, "bad-value");
    test_expect_diag(
        load_map(LAYER "'projection': 'mercator', 'bounds': [-180, -90, 180, 90]}").diags,
        "bad-value");
}
