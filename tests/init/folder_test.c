// `mapc init` on several files, and on a region of the world.
#include "init/plots.h"
#include "os/file.h"
#include "support/program.h"

#include <png.h>

SUITE(folder);

enum { WIDTH = 360, HEIGHT = 180, BLUE = 0x2050c0, GREEN = 0x40a040, WHITE = 0xffffff };

static const char *contents(const char *name) {
    return test_read(test_path(name)).bytes;
}

// On a picture of the world, in degrees.
static uint32_t *paint_box(uint32_t *pixels, uint32_t color, Plot box) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH - 180;
        int y = 89 - i / WIDTH;
        if (x >= box.west && x < box.east && y >= box.south && y < box.north) {
            pixels[i] = color;
        }
    }
    return pixels;
}

static uint32_t *world(uint32_t outside, uint32_t inside, Plot box) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)WIDTH * HEIGHT);
    return paint_box(paint_box(pixels, outside, (Plot){"", -180, -90, 180, 90}), inside, box);
}

static void write_world(const char *name, uint32_t outside, uint32_t inside, Plot box) {
    test_write_png(name, world(outside, inside, box), WIDTH, HEIGHT);
}

static void write_raw_files(void) {
    const Plot land[] = {{"'name': 'Gaul', 'country': 'Rome'", 0, 40, 20, 60},
                         {"'name': 'Dacia', 'country': 'Rome'", 20, 40, 40, 60},
                         {"'name': 'Inca', 'country': 'Peru'", -80, -20, -60, 0}};
    write_plots("raw/states.geojson", land, COUNT_OF(land));
    write_plots("raw/a.geojson", &(Plot){"'name': 'Great Sea'", -20, 20, 60, 80}, 1);
    write_plots("raw/b.geojson", &(Plot){"'name': 'Lake Leman'", 4, 44, 7, 47}, 1);
    write_plots("raw/rivers.geojson", &(Plot){"'strahler': 9", 10, 41, 10, 59}, 1);
    write_plots("raw/roads.geojson", &(Plot){"", 12, 41, 12, 59}, 1);
    write_plots("raw/dots.geojson", &(Plot){"'NAME': 'Lutetia', 'POP_MAX': 8", 3, 55, 3, 55}, 1);
    uint32_t *heights = world(0x020202, 0x0c0c0c, (Plot){"", 0, 40, 40, 60});
    test_write_png("raw/heightmap.png", paint_box(heights, 0x787878, (Plot){"", 28, 48, 33, 52}),
                   WIDTH, HEIGHT);
    test_write_text("raw/notes.json", "{\"to do\": 1}");
    test_write_text("raw/README", "");
}

Test(folder, each_file_finds_its_place_in_a_cut_of_the_world) {
    write_raw_files();
    const char *out = test_mapc(0, "init", "raw", "--bounds", "-10,30,50,70", "--size", "300").out;
    expect_contains(out, "left out    roads.geojson");
    expect_contains(out, "left out    notes.json");
    const char *map = contents("map.json");
    expect_contains(
        map,
        "\"size\": [300, 270],\n  \"bounds\": [-10, 30, 50, 70],\n  \"projection\": \"miller\"");
    expect_contains(map, "\"raw/a.geojson\", \"kind\": \"sea\", \"area\": \"name\"},\n    "
                         "{\"geojson\": \"raw/states");
    expect_contains(map, "\"raw/b.geojson\", \"kind\": \"lake\"");
    expect_contains(map, "\"raw/rivers.geojson\", \"rank\": \"strahler\", \"invert\": true}");
    expect_contains(map, "\"name\": \"NAME\", \"rank\": \"POP_MAX\", \"invent\": true}");
    expect_contains(map, "\"raw/heightmap.png\", \"bounds\": [-180, -90, 180, 90]");
    expect_contains(map, "\"relief\": true");
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    expect_contains(contents("build/hierarchy.json"), "\"name\": \"Lutetia\"");
    cr_expect_not(strstr(contents("build/hierarchy.json"), "Inca"));
}

Test(folder, mountains_come_from_a_mask_or_else_from_the_heights) {
    write_raw_files();
    test_mapc(0, "init", "raw", "--bounds", "-10,30,50,70", "--size", "200", "--out", "a");
    expect_contains(contents("a/map.json"), "{\"above\": ");
    write_world("raw/mountains.png", 0, WHITE, (Plot){"", 10, 48, 16, 52});
    test_mapc(0, "init", "raw", "--bounds", "-10,30,50,70", "--size", "200", "--out", "b");
    cr_expect_not(strstr(contents("b/map.json"), "above"));
    test_mapc(0, "build", "a/map.json");
    test_mapc(0, "build", "b/map.json");
    cr_expect(pixels_of_kind("a", "impassable") > 100 && pixels_of_kind("b", "impassable") > 100);
}

Test(folder, heights_of_16_bits_are_metres_unless_they_pass_every_summit) {
    static const struct {
        uint16_t sea, plain, peak;
        const char *fields;
    } CASES[] = {{0, 300, 4000, "\"step\": 1}"},
                 {8192, 10592, 40192, "\"step\": 0.125, \"base\": -1024}"}};
    write_raw_files();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        uint32_t *heights = world(CASES[i].sea, CASES[i].plain, (Plot){"", -10, 30, 50, 70});
        paint_box(heights, CASES[i].peak, (Plot){"", 28, 48, 33, 52});
        uint16_t *values = NEW(test_arena(), uint16_t, (size_t)WIDTH * HEIGHT);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            values[at] = (uint16_t)heights[at];
        }
        png_image image = {.version = PNG_IMAGE_VERSION,
                           .width = WIDTH,
                           .height = HEIGHT,
                           .format = PNG_FORMAT_LINEAR_Y};
        cr_assert(
            png_image_write_to_file(&image, test_path("raw/heightmap.png"), 0, values, 0, NULL));
        const char *folder = string_format(test_arena(), "%zu", i);
        const char *map = string_format(test_arena(), "%s/map.json", folder);
        test_mapc(0, "init", "raw", "--bounds", "-10,30,50,70", "--size", "300", "--out", folder);
        expect_contains(contents(map), CASES[i].fields);
        expect_contains(contents(map), "\"above\": 1500,");
        cr_expect_str_eq(test_mapc(0, "build", map).err, "");
        int64_t peak = pixels_of_kind(folder, "impassable"); // 5 by 4 degrees are about 650 pixels
        cr_expect(peak > 500 && peak < 900, "%d", (int)peak);
    }
}

Test(folder, canals_become_channels) {
    write_plots("land.geojson", &(Plot){"'name': 'Isthmus'", 0, 0, 20, 10}, 1);
    write_plots("canals.geojson", &(Plot){"", 10, -1, 10, 11}, 1);
    test_mapc(0, "init", "land.geojson", "--size", "220", "--out", "a");
    test_mapc(0, "init", "land.geojson", "canals.geojson", "--size", "220", "--out", "b");
    expect_contains(contents("b/map.json"), "canals.geojson\", \"kind\": \"sea\", \"width\": ");
    test_mapc(0, "build", "a/map.json");
    cr_expect_str_eq(test_mapc(0, "build", "b/map.json").err, "");
    int64_t dug = pixels_of_kind("a", "land") - pixels_of_kind("b", "land");
    cr_expect(dug >= 100 && dug < 400, "%d", (int)dug);
}

Test(folder, bounds_are_taken_as_people_type_them) {
    write_world("world.png", BLUE, GREEN, (Plot){"", -80, -10, -70, 10});
    test_mapc(0, "init", "world.png", "--bounds", "-90,-20,-58,20", "--out", "a");
    test_mapc(0, "init", "world.png", "--bounds", "[-90, -20, -58, 20]", "--out", "b");
    test_mapc(0, "init", "world.png", "--bounds", "-90 -20 -58 20", "--out", "c");
    test_mapc(0, "init", "--bounds", "-90", "-20", "-58", "20", "world.png", "--out", "d");
    expect_contains(contents("a/map.json"), "[-90, -20, -58, 20]");
    cr_expect_str_eq(contents("b/map.json"), contents("a/map.json"));
    cr_expect_str_eq(contents("c/map.json"), contents("a/map.json"));
    cr_expect_str_eq(contents("d/map.json"), contents("a/map.json"));
    expect_contains(test_mapc(2, "init", "world.png", "--bounds", "1", "2", "3").err, "west,south");
    expect_contains(test_mapc(2, "init", "--bounds", "1", "2", "3", "4").err, "no file shows");
}

Test(folder, a_lone_file_that_seems_to_be_no_land_is_pointed_out) {
    write_raw_files();
    write_plots("lakes.geojson", &(Plot){"", 0, 0, 5, 5}, 1);
    expect_contains(test_mapc(0, "init", "lakes.geojson", "--out", "a").out, "part: lakes");
    expect_contains(test_mapc(0, "init", "raw/heightmap.png", "--out", "b").out, "part: elevation");
    cr_expect_not(strstr(test_mapc(0, "init", "raw/states.geojson", "--out", "c").out, "part:"));
    test_write_text("legend.csv", "color,kind\n#2050c0,sea\n");
    expect_contains(test_mapc(2, "init", "legend.csv", "--out", "d").err, "its picture");
}

Test(folder, a_file_with_nothing_in_the_cut_is_left_out) {
    write_raw_files();
    expect_contains(test_mapc(0, "init", "raw", "--bounds", "-90,-30,-50,10", "--size", "100").out,
                    "none of it lies on the map");
    cr_expect_not(strstr(contents("map.json"), "projection"));
    test_mapc(0, "build");
}

Test(folder, sheets_are_one_layer_and_another_scale_is_left_out) {
    write_plots("east.geojson", &(Plot){"'name': 'East'", 5, 0, 10, 5}, 1);
    const Plot west[] = {{"'name': 'West'", 0, 0, 2, 5}, {"'name': 'Middle'", 2, 0, 5, 5}};
    write_plots("west.geojson", west, 2);
    write_plots("coarse.geojson", &(Plot){"'name': 'West'", 0, 0, 5, 5}, 1);
    test_mapc(0, "init", "east.geojson", "west.geojson", "coarse.geojson", "--size", "100");
    expect_contains(contents("map.json"), "\"geojson\": [\"east.geojson\", \"west.geojson\"]");
    cr_expect_str_eq(test_mapc(0, "build").err, "");
}

Test(folder, a_painted_map_takes_its_legend_and_the_pictures_that_fit) {
    write_world("art/land.png", BLUE, GREEN, (Plot){"", -60, -40, 60, 40});
    write_world("art/borders.png", WHITE, 0, (Plot){"", 0, -40, 1, 40});
    write_world("art/density.png", 0xc0c0c0, 0x404040, (Plot){"", 0, -40, 60, 40});
    test_write_png("art/rivers.png", &(uint32_t){WHITE}, 1, 1);
    test_write_text("art/key.csv", "color,kind,area\n#2050c0,sea,\n#40a040,land,Mu\n");
    test_write_text("art/towns.csv", "name,x,y,population\nUr,150,90,5\n");
    expect_contains(test_mapc(0, "init", "art").out, "another size than the map");
    const char *map = contents("map.json");
    expect_contains(map, "\"legend\": \"art/key.csv\"},\n    {\"borders\": \"art/borders.png\"}");
    expect_contains(map, "\"art/density.png\", \"invert\": true}");
    cr_expect_not(strstr(map, "bounds") || file_exists(test_path("legend.csv")));
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    expect_contains(contents("build/hierarchy.json"), "\"name\": \"Ur\"");
}

Test(folder, a_picture_of_the_world_is_cut_across_the_antimeridian) {
    write_world("world.png", BLUE, GREEN, (Plot){"", -170, -10, -150, 10});
    test_mapc(0, "init", "world.png", "--bounds", "140,-20,-140,20");
    expect_contains(contents("map.json"), "\"size\": [80, 40],\n  \"bounds\": [140, -20, 220, 20]");
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    int64_t land = pixels_of_kind(".", "land");
    cr_expect(land > 380 && land <= 400, "%d", (int)land);
}

Test(folder, what_makes_no_map_is_refused_and_nothing_is_written) {
    write_raw_files();
    test_write_png("tall.png", (uint32_t[]){BLUE, BLUE, GREEN, BLUE}, 1, 4);
    static const char *const CASES[][4] = {
        {"raw", "--bounds", "1,2,3", "west,south,east,north"},
        {"raw", "--bounds", "1,9,3,4", "west,south,east,north"},
        {"raw", "--bounds", "nan,2,3,4", "west,south,east,north"},
        {"raw", "--bounds", "100,0,120,10", "no polygon"},
        {"raw", "--size", "10.5", "--size takes"},
        {"raw", "--size", "60000x60000", "too large"},
        {"raw", "--projection", "robinson", "mercator or miller"},
        {"tall.png", "--bounds", "0,0,9,9", "twice as wide"},
        {"raw/rivers.geojson", "raw/dots.geojson", "raw/a.geojson", "where the land is"},
        {"raw", "none.png", "tall.png", "none.png"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_contains(
            test_mapc(2, "init", CASES[i][0], CASES[i][1], CASES[i][2], "--out", "new").err,
            CASES[i][3]);
    }
    cr_expect_not(file_exists(test_path("new")));
}
