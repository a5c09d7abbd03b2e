#include "source/load.h"

SUITE(geography);

#define BARE "{'layers': [{'locations': 'a.png'}"
#define SQUARE "'bounds': [0, 0, 6, 4]"

static Loaded load_with(const char *fields) {
    write_sketch("a.png", "rrrrrr/rrrrrr/rrrrrr/rrrrrr");
    return load_map(string_format(test_arena(), BARE "], %s}", fields));
}

static void write_rivers(const char *first, int first_rank, const char *second, int second_rank) {
#define RIVER "{'properties': {'r': %d}, 'geometry': {'type': 'LineString', 'coordinates': %s}}"
    test_write_text("r.geojson",
                    quoted(string_format(test_arena(), "{'features': [" RIVER "," RIVER "]}",
                                         first_rank, first, second_rank, second)));
}

Test(geography, is_absent_unless_given) {
    Loaded loaded = load_with("'seed': 1");
    const Surface *surface = &loaded.surface;
    cr_assert(!surface->rivers.runs.count && !surface->borders.runs.count);
    cr_assert(!surface->terrain.runs.count && !elevation_is_given(&surface->elevation));
    cr_assert(loaded.map.wander == 50 && loaded.map.strait_reach == -1);
    cr_assert(!loaded.map.island_pixels && !surface->gazetteer.count);
}

Test(geography, reads_its_settings) {
    MapFile map = load_with("'wander': 0, 'archipelago': {'reach': 5}, 'straits': {'reach': 7, "
                            "'add': [{'from': 'a', 'to': 'b', 'through': 's'}], "
                            "'remove': [['c', 'd']]}")
                      .map;
    cr_assert(map.wander == 0 && map.island_pixels == 50 && map.island_reach == 5);
    cr_assert(map.strait_reach == 7 && map.straits.count == 2);
    const StraitRule *rule = map.straits.items;
    cr_assert(!rule[0].removed && string_equal(rule[0].through, "s"));
    cr_assert(rule[1].removed && string_equal(rule[1].from, "c") && string_equal(rule[1].to, "d"));
    cr_assert_eq(load_with("'archipelago': false").map.island_pixels, 0);
}

Test(geography, names_each_kind_of_fault) {
    const char *const cases[][2] = {
        {"'wander': 101", "bad-value"},
        {"'archipelago': 3", "wrong-type"},
        {"'straits': {'add': [['a']]}", "bad-strait"},
        {"'straits': {'add': [['a', 'a']]}", "bad-strait"},
        {"'straits': {'add': [['a', 'b']], 'remove': [['b', 'a']]}", "repeated-strait"},
        {"'rivers': 'r.geojson'", "missing-field"},
        {"'rivers': {'image': 'a.png', 'rank': 'r'}", "misplaced-field"},
        {"'terrain': {'image': 'a.png'}", "missing-field"},
        {"'elevation': {'step': 30}", "missing-field"},
        {"'elevation': 'none.png'", "missing-file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_with(cases[i][0]);
        test_expect_diag(loaded.diags, cases[i][1]);
        cr_assert_eq(loaded.diags->failures, 1, "%s", cases[i][0]);
    }
}

Test(geography, rivers_are_clipped_and_the_larger_shows) {
    write_rivers("[[-1e9, 2.5], [1e9, 2.5]]", 6, "[[0.5, 3.5], [3.5, 0.5]]", 0);
    Loaded loaded = load_with(SQUARE ", 'rivers': {'geojson': 'r.geojson', 'rank': 'r'}");
    const RunMap *rivers = &loaded.surface.rivers;
    expect_values(rivers, "#...../######/..#.../...#..");
    cr_assert(runmap_at(rivers, (Point){0, 1}) == 135 && runmap_at(rivers, (Point){1, 1}) == 255);
    loaded = load_with(SQUARE ", 'rivers': {'geojson': 'r.geojson', 'rank': 'r', 'invert': true}");
    cr_assert(loaded.ok);
    cr_assert(runmap_at(rivers, (Point){0, 0}) == 15 && runmap_at(rivers, (Point){1, 1}) == 135);
    loaded = load_with(SQUARE ", 'rivers': {'geojson': 'r.geojson', 'rank': 'rnk'}");
    test_expect_diag(loaded.diags, "unknown-property");
    loaded = load_with("'bounds': [1e10, 10, 2e10, 14], 'rivers': 'r.geojson'");
    test_expect_diag(loaded.diags, "outside-bounds");
}

Test(geography, a_river_crosses_the_antimeridian_the_short_way) {
    write_rivers("[[178, 60], [-178, 60]]", 0, "[[170, -60], [250, -60]]", 0);
    Loaded loaded = load_with("'bounds': [-180, -90, 180, 90], 'rivers': 'r.geojson'");
    expect_values(&loaded.surface.rivers, "#....#/....../....../##...#");
}

Test(geography, a_river_has_no_gaps) {
    uint64_t state = 5;
    for (int round = 0; round < 40; round++) {
        Text line = {.arena = test_arena()};
        for (int i = 0; i < 4; i++) {
            text_addf(&line, "%c[%u, %u]", i ? ',' : '[', test_random(&state, 599),
                      1 + test_random(&state, 399));
        }
        text_add_char(&line, ']');
        write_rivers(line.bytes, 0, "[]", 0);
        test_write_text("l.json", "{\"features\": []}");
        Loaded loaded = load_map("{'size': [60, 40], 'bounds': [0, 0, 600, 400], 'rivers': "
                                 "'r.geojson', 'layers': [{'geojson': 'l.json', 'kind': 'land'}]}");
        test_expect_no_failure(loaded.diags);
        VEC(Point) reached = {0};
        bool seen[40][60] = {0};
        uint32_t total = 0;
        for (int32_t i = 0; i < 60 * 40; i++) {
            if (runmap_at(&loaded.surface.rivers, (Point){i % 60, i / 60}) && !total++) {
                PUSH(test_arena(), reached, (Point){i % 60, i / 60});
                seen[i / 60][i % 60] = true;
            }
        }
        for (uint32_t i = 0; i < 9 * reached.count; i++) {
            Point at = reached.items[i / 9];
            at = (Point){at.x + (int32_t)(i % 3) - 1, at.y + (int32_t)(i / 3 % 3) - 1};
            if (runmap_at(&loaded.surface.rivers, at) == 255 && !seen[at.y][at.x]) {
                seen[at.y][at.x] = true;
                PUSH(test_arena(), reached, at);
            }
        }
        cr_assert(total > 0 && reached.count == total, "%s", line.bytes);
    }
}

Test(geography, rivers_may_be_drawn) {
    write_sketch("r.png", "wbwwww/wwbwww/wwkwww/wwwgww");
    Loaded loaded = load_with("'rivers': 'r.png'");
    expect_values(&loaded.surface.rivers, ".#..../..#.../..#.../...#..");
    loaded = load_with("'rivers': {'image': 'r.png', 'invert': true}");
    test_expect_diag(loaded.diags, "mostly-lines");
    write_sketch("r.png", "wb");
    test_expect_diag(load_with("'rivers': 'r.png'").diags, "size-mismatch");
}

Test(geography, a_faint_hairline_is_closed_and_a_thick_line_is_not_widened) {
    const uint8_t greys[] = {255, 140, 140, 255, 255, 150, 0, 0, 150, 255, 170, 255, 230, 255};
    uint32_t pixels[5 * COUNT_OF(greys)];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = greys[i % COUNT_OF(greys)] * 0x010101U;
    }
    test_write_png("a.png", pixels, COUNT_OF(greys), 5);
    Loaded loaded = load_map(BARE ", {'borders': 'a.png'}]}");
    expect_values(&loaded.surface.borders,
                  ".1....11..1.../.1....11..1.../.1....11..1.../.1....11..1.../.1....11..1...");
}

Test(geography, layers_of_borders_add_up) {
    write_sketch("a.png", "wkwwww/wkwwww/wkwwww/wkwwww");
    write_rivers("[[0, 1.5], [6, 1.5]]", 0, "[]", 0);
    Loaded loaded = load_map(BARE ", {'borders': 'a.png'}, {'borders': 'r.geojson'}], " SQUARE
                                  ", 'wrap': true}");
    expect_values(&loaded.surface.borders, ".1..../.1..../111111/.1....");
    cr_assert(loaded.surface.borders.canvas.wrap);
}

Test(geography, terrain_is_stretched_and_numbered_by_name) {
    write_sketch("t.png", "rgb/wkr");
    test_write_text("t.csv", "color,terrain\n#ff0000,plains\n#00ff00,forest\n#0000ff,plains\n"
                             "#ffffff,\n#000000,desert\n");
    Loaded loaded = load_with("'terrain': {'image': 't.png', 'legend': 't.csv'}");
    expect_values(&loaded.surface.terrain, "221122/221122/--..22/--..22");
    cr_assert_eq(loaded.surface.terrain_names.count, 3);
    cr_assert_str_eq(loaded.surface.terrain_names.items[1], "forest");
    test_write_text("t.csv", "color,name\n#ff0000,plains\n");
    loaded = load_with("'terrain': {'image': 't.png', 'legend': 't.csv'}");
    cr_assert_eq(count_diags(loaded.diags, "unknown-color"), 4);
}

Test(geography, elevation_of_any_size_keeps_its_greys) {
    uint32_t greys[18 * 2];
    for (uint32_t i = 0; i < COUNT_OF(greys); i++) {
        greys[i] = (i - 1) % 256 * 0x010101;
    }
    test_write_png("e.png", greys, 18, 2);
    Loaded loaded = load_with("'elevation': {'image': 'e.png', 'step': 30, 'base': -90}");
    cr_assert(loaded.map.elevation.step == 30 && loaded.map.elevation.base == -90);
    for (int32_t i = 0; i < 24; i++) {
        cr_assert_eq(sample_nearest(&loaded.surface.elevation.grid, (Point){i % 6, i / 6}),
                     (uint32_t)(i / 12 * 18 + i % 6 * 3));
    }
}

Test(geography, lines_on_a_transparent_layer_count_by_their_opacity) {
    const uint32_t pixels[] = {0, 0x20000000, 0xc0000000, 0xff000000, 0x30000000, 0};
    write_sketch("a.png", "rrrrrr");
    write_rgba("b.png", pixels, 6, 1);
    Loaded loaded = load_map(BARE ", {'borders': 'b.png'}]}");
    expect_values(&loaded.surface.borders, "..11..");
}
