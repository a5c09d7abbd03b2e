#include "source/load.h"
#include "source/vectors/stroke_raster.h"

#include <math.h>

SUITE(stroke_raster);

enum { SIDE = 40 };

static double distance_to(Position from, Position to, double x, double y) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double length2 = dx * dx + dy * dy;
    double part = length2 > 0 ? ((x - from.x) * dx + (y - from.y) * dy) / length2 : 0;
    part = MIN(MAX(part, 0), 1);
    return hypot(from.x + part * dx - x, from.y + part * dy - y);
}

static RunMap draw(const Position *positions, double width) {
    Viewport viewport = {{SIDE, SIDE, false}, {0, 0, SIDE, SIDE}, .top = SIDE};
    Shape line = {&(Ring){positions, 3, false}, 1};
    RowSpans spans =
        stroke_raster(test_arena(), test_arena(), &viewport, line, width, (RowSpans){0});
    RunMap map = runmap_begin(test_arena(), viewport.canvas, 0, SIDE, spans.count);
    for (uint32_t i = 0; map.bottom < SIDE; runmap_end_row(&map)) {
        for (; i < spans.count && spans.items[i].y == map.bottom; i++) {
            runmap_add(test_arena(), &map, spans.items[i].x0, spans.items[i].x1, 0);
        }
    }
    cr_assert_eq(map.runs.count, spans.count);
    return map;
}

static uint32_t count_misses(const RunMap *map, const Position *at, double width) {
    uint32_t misses = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        Point pixel = {i % SIDE, i / SIDE};
        double x = pixel.x + 0.5;
        double y = SIDE - pixel.y - 0.5;
        double distance = MIN(distance_to(at[0], at[1], x, y), distance_to(at[1], at[2], x, y));
        misses += runmap_find(map, pixel) != NONE ? distance > MAX(width / 2, 0.71) + 0.02
                                                  : distance < width / 2 - 0.02;
    }
    return misses;
}

Test(stroke_raster, seeded_lines_are_as_wide_as_asked_and_joined_by_sides) {
    static const double WIDTHS[] = {1, 1, 1.5, 2, 3, 7};
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        uint32_t steps = round % 4 ? 97 : 2; // some lie on the corners and middles of pixels
        Position at[3];
        for (size_t i = 0; i < 3; i++) {
            at[i].x = 1 + (double)test_random(&seed, (SIDE - 2) * steps) / steps;
            at[i].y = 1 + (double)test_random(&seed, (SIDE - 2) * steps) / steps;
        }
        double width = WIDTHS[test_random(&seed, COUNT_OF(WIDTHS))];
        RunMap map = draw(at, width);
        cr_assert_eq(count_misses(&map, at, width), 0, "round %d", round);
        const uint32_t *parts = runmap_parts(test_arena(), &map);
        uint32_t apart = 0;
        for (uint32_t i = 0; i < map.runs.count; i++) {
            apart += parts[i] != 0;
        }
        cr_assert_eq(apart, 0, "round %d", round);
    }
}

static const char *line(const char *name, const char *positions) {
    return string_format(test_arena(),
                         "{'properties': {'name': %s}, 'geometry': {'type': 'LineString', "
                         "'coordinates': [%s]}}",
                         name, positions);
}

static Loaded load_over_isthmus(const char *settings, const char *fields, const char *lines) {
    test_write_text("lines.geojson", quoted(lines));
    test_write_text("legend.csv",
                    "color,kind,area\n#ff0000,sea,w\n#00ff00,land,l\n#0000ff,sea,e\n");
    write_sketch("ground.png", "rrggggbb/rrggggbb/rrggggbb/rrggggbb");
    return load_map(string_format(test_arena(),
                                  "{%s 'bounds': [0, 0, 8, 4], 'layers': [{'image': 'ground.png', "
                                  "'legend': 'legend.csv'}, {'geojson': 'lines.geojson', "
                                  "'area': 'name', %s}]}",
                                  settings, fields));
}

Test(stroke_raster, a_nameless_line_becomes_what_it_joins_and_a_named_one_stays_itself) {
    const char *const cases[][4] = {
        {"'kind': 'sea', 'width': 1", "null", "[0, 2], [8, 2]",
         "wwllllee/wwllllee/wwwweeee/wwllllee"},
        {"'kind': 'sea', 'width': 2", "'c'", "[3, 2], [5, 2]",
         "wwllllee/wwccccee/wwccccee/wwllllee"},
        {"'kind': 'sea', 'width': 1", "null", "[3.5, 0], [3.5, 4]",
         "wwl~llee/wwl~llee/wwl~llee/wwl~llee"},
        {"'kind': 'land', 'width': 1", "null", "[-9, 3.5], [3, 3.5]",
         "llllllee/wwllllee/wwllllee/wwllllee"},
        {"'kind': 'impassable', 'width': 4", "null", "[-1, -9], [-1, 9]",
         "#wllllee/#wllllee/#wllllee/#wllllee"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_over_isthmus("", cases[i][0], line(cases[i][1], cases[i][2]));
        expect_sketch(&loaded, cases[i][3]);
    }
}

Test(stroke_raster, a_line_goes_round_the_seam) {
    Loaded loaded = load_over_isthmus("'wrap': true,", "'kind': 'sea', 'width': 2",
                                      line("'c'", "[0, -1], [0, 5]"));
    expect_sketch(&loaded, "cwllllec/cwllllec/cwllllec/cwllllec");
}

Test(stroke_raster, a_channel_does_not_name_the_sea_that_no_layer_paints) {
    test_write_text(
        "land.geojson",
        quoted("{'type': 'Polygon', 'coordinates': [[[2, 0], [4, 0], [4, 2], [2, 2]]]}"));
    test_write_text("line.geojson", quoted(line("'c'", "[2.5, 0.5], [3.5, 0.5]")));
    Loaded loaded =
        load_map("{'size': [6, 2], 'bounds': [0, 0, 6, 2], 'layers': ["
                 "{'geojson': 'land.geojson', 'kind': 'land'}, "
                 "{'geojson': 'line.geojson', 'kind': 'sea', 'area': 'name', 'width': 1}]}");
    expect_sketch(&loaded, "~~++~~/~~cc~~");
}

Test(stroke_raster, lines_without_a_width_are_ignored_and_told_the_way) {
    Loaded loaded = load_over_isthmus("", "'kind': 'sea'", line("'c'", "[0, 2], [8, 2]"));
    expect_contains(test_expect_diag(loaded.diags, "not-polygons")->hint, "\"width\"");
    test_expect_diag(load_over_isthmus("", "'kind': 'sea', 'width': 0", "").diags, "bad-value");
}
