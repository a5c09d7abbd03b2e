#include "source/load.h"

#include <math.h>

SUITE(edges);

enum { SIDE = 400 };

#define DIAGONAL "[-10, -85], [110, 85]"

// Two triangles that run along their common edge in opposite directions, and a river on it.
static Loaded load_halves(int rules, const char *projection) {
    test_write_text("halves.geojson",
                    quoted("{'properties': {'name': 'w'}, 'geometry': {'type': 'Polygon', "
                           "'coordinates': [[" DIAGONAL ", [-10, 85]]]}}"
                           "{'properties': {'name': 'e'}, 'geometry': {'type': 'Polygon', "
                           "'coordinates': [[[110, 85], [-10, -85], [110, -85]]]}}"));
    test_write_text("line.geojson",
                    quoted("{'type': 'LineString', 'coordinates': [" DIAGONAL "]}"));
    Loaded loaded = load_map(string_format(
        test_arena(),
        "{'rules': %d, 'projection': '%s', 'size': [%d, %d], 'bounds': [0, -60, 100, 80], "
        "'layers': [{'geojson': 'halves.geojson', 'kind': 'land', 'area': 'name'}, "
        "{'borders': 'line.geojson'}], 'rivers': 'line.geojson'}",
        rules, projection, SIDE, SIDE));
    test_expect_no_failure(loaded.diags);
    return loaded;
}

// By the C library, apart from mapc's own series. `part` is 1 for Mercator and 0.8 for Miller.
static double column_of_diagonal(double part, int32_t y) {
    double top = asinh(tan(part * 80 * M_PI / 180));
    double bottom = asinh(tan(part * -60 * M_PI / 180));
    double latitude = atan(sinh(top - (y + 0.5) / SIDE * (top - bottom))) / part * 180 / M_PI;
    return (-10 + (latitude + 85) / 170 * 120) * SIDE / 100;
}

static bool is_line_near(const RunMap *lines, double x, int32_t y) {
    bool is_near = false;
    for (int32_t dx = -1; dx <= 1; dx++) {
        uint32_t value = runmap_at(lines, (Point){(int32_t)x + dx, y});
        is_near |= value && value != NONE;
    }
    return is_near;
}

Test(edges, a_slanted_edge_is_straight_in_degrees_and_leaves_no_gap) {
    for (int i = 0; i < 2; i++) {
        Surface surface = load_halves(2, i ? "miller" : "mercator").surface;
        for (int32_t y = 0; y < SIDE; y++) {
            double x = column_of_diagonal(i ? 0.8 : 1, y);
            if (x < 1 || x > SIDE - 1) {
                continue;
            }
            uint32_t first = runmap_row(&surface.paint, y);
            cr_assert_eq(runmap_row(&surface.paint, y + 1) - first, 2);
            cr_assert_leq(fabs(surface.paint.runs.items[first].x1 - x), 0.52, "row %d", y);
            cr_assert(is_line_near(&surface.borders, x, y), "row %d", y);
            cr_assert(is_line_near(&surface.rivers, x, y), "row %d", y);
        }
    }
}

Test(edges, under_rules_1_it_is_straight_on_the_map) {
    Surface surface = load_halves(1, "mercator").surface;
    int32_t ends[3];
    for (int32_t i = 0; i < 3; i++) {
        ends[i] = surface.paint.runs.items[runmap_row(&surface.paint, i * 190)].x1;
    }
    cr_assert_leq(abs(ends[0] + ends[2] - 2 * ends[1]), 2);
}
