// `mapc init` on pictures.
#include "base/grid.h"
#include "os/file.h"
#include "support/program.h"

#include <png.h>

SUITE(picture);

enum { WIDTH = 80, HEIGHT = 40 };
enum { BLUE = 0x2050c0, PALE_BLUE = 0x80c0ff, GREEN = 0x40a040, SAND = 0xe0c080, WHITE = 0xffffff };

static void fill(uint32_t *pixels, uint32_t color, Box box) {
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            pixels[y * WIDTH + x] = color;
        }
    }
}

static uint32_t *island(uint32_t sea, uint32_t land) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)WIDTH * HEIGHT);
    fill(pixels, sea, (Box){0, 0, WIDTH, HEIGHT});
    fill(pixels, land, (Box){10, 10, 70, 30});
    return pixels;
}

static const char *contents(const char *name) {
    return test_read(test_path(name)).bytes;
}

static Outcome init_and_build(const uint32_t *pixels) {
    test_write_png("world.png", pixels, WIDTH, HEIGHT);
    Outcome outcome = test_mapc(0, "init", "world.png");
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    return outcome;
}

Test(picture, each_color_gets_a_row_and_a_kind) {
    uint32_t *pixels = island(BLUE, GREEN);
    fill(pixels, SAND, (Box){50, 10, 70, 30});
    fill(pixels, PALE_BLUE, (Box){20, 15, 30, 25});
    expect_contains(init_and_build(pixels).out, "Wrote map.json and legend.csv.");
    cr_expect_str_eq(
        contents("legend.csv"),
        "\uFEFFcolor,kind,area,region,subcontinent,pixels,first_x,first_y,guessed_from\n"
        "#2050c0,sea,,,,2000,0,0,blue\n"
        "#40a040,land,,,,700,10,10,not blue\n"
        "#e0c080,land,,,,400,50,10,not blue\n"
        "#80c0ff,lake,,,,100,20,15,blue and landlocked\n");
    expect_contains(contents("map.json"), "\"wrap\": false");
    expect_contains(contents("map.json"), "\"names\": {\"invent\": true}");
    expect_contains(contents("build/hierarchy.json"), "\"kind\": \"lake\"");
}

Test(picture, git_is_told_how_to_merge_and_what_to_leave_out) {
    Outcome outcome = init_and_build(island(BLUE, GREEN));
    expect_contains(outcome.out, "Wrote .gitattributes,");
    expect_contains(outcome.out, "Wrote .gitignore,");
    expect_contains(outcome.out, "git config merge.mapc.driver");
    const char *const others[] = {"edits.txt", "paint-0a1b.txt", "keys.jsonl.lock",
                                  "keys.jsonl.partial", "Cargo.lock"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        test_write_text(others[i], "\n");
    }
    // A git hook that runs the tests sets the first three.
#define GIT \
    "env", "-uGIT_DIR", "-uGIT_WORK_TREE", "-uGIT_INDEX_FILE", "GIT_CONFIG_GLOBAL=/dev/null", "git"
    test_program(0, GIT, "init", "--quiet");
    const char *ignored = test_program(0, GIT, "check-ignore", "build", "keys.jsonl", "map.json",
                                       others[0], others[1], others[2], others[3], others[4])
                              .out;
    cr_expect_str_eq(ignored, "build\nkeys.jsonl.lock\nkeys.jsonl.partial\n");
    cr_expect_str_eq(
        test_program(0, GIT, "check-attr", "merge", "eol", "--", "keys.jsonl", "edits.txt").out,
        "keys.jsonl: merge: mapc\nkeys.jsonl: eol: lf\n"
        "edits.txt: merge: union\nedits.txt: eol: lf\n");
    cr_expect_str_eq(test_program(0, GIT, "check-attr", "text", "eol", "--", others[1]).out,
                     "paint-0a1b.txt: text: set\npaint-0a1b.txt: eol: lf\n");
}

Test(picture, gits_files_that_are_there_stay_and_what_they_lack_is_told) {
    test_write_text(".gitignore", "*.partial\r\n*.o");
    Outcome outcome = init_and_build(island(BLUE, GREEN));
    cr_expect_str_eq(contents(".gitignore"), "*.partial\r\n*.o");
    expect_contains(outcome.out, ".gitignore is left as it is");
    expect_contains(outcome.out, "add:\n  /build/\n  keys.jsonl.lock\nIn each clone");
    expect_contains(contents(".gitattributes"), "keys.jsonl merge=mapc");
}

Test(picture, with_no_blue_the_sea_is_the_color_of_the_edge) {
    init_and_build(island(WHITE, 0));
    expect_contains(contents("legend.csv"), "#ffffff,sea,");
    expect_contains(contents("legend.csv"), "#000000,land,");
}

// An inland sea: the land has most of the edge, and islands and lakes.
static uint32_t *gulf(uint32_t sea, uint32_t land, uint32_t lake) {
    uint32_t *pixels = island(land, land);
    fill(pixels, sea, (Box){0, 18, 70, HEIGHT});
    for (int32_t x = 10; x < 60; x += 12) {
        fill(pixels, land, (Box){x, 25, x + 5, 30});
    }
    fill(pixels, lake, (Box){30, 5, 36, 10});
    return pixels;
}

Test(picture, the_sea_is_told_from_the_land_in_any_colors) {
    static const uint32_t PAIRS[][2] = {{0x051412, 0x7a7a7a}, {0, WHITE},     {WHITE, 0},
                                        {0, GREEN},           {WHITE, GREEN}, {0x404040, SAND},
                                        {0xd0d8e0, 0x604020}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(PAIRS); i++) {
        const uint32_t *pair = PAIRS[i / 2];
        const char *folder = string_format(test_arena(), "%u", i);
        test_write_png("world.png",
                       i % 2 ? island(pair[0], pair[1]) : gulf(pair[0], pair[1], pair[1]), WIDTH,
                       HEIGHT);
        test_mapc(0, "init", "world.png", "--out", folder);
        const char *legend = contents(string_format(test_arena(), "%u/legend.csv", i));
        expect_contains(legend, string_format(test_arena(), "#%06x,sea,", pair[0]));
        expect_contains(legend, string_format(test_arena(), "#%06x,land,", pair[1]));
    }
}

Test(picture, green_spots_are_lakes_unless_the_water_is_blue) {
    test_write_png("a.png", gulf(0x051412, 0x7a7a7a, 0x00ff00), WIDTH, HEIGHT);
    test_write_png("b.png", gulf(BLUE, SAND, GREEN), WIDTH, HEIGHT);
    test_write_png("c.png", gulf(0, GREEN, 0x804020), WIDTH, HEIGHT);
    expect_contains(test_mapc(0, "init", "a.png", "--out", "a").out, "#00ff00  lake");
    expect_contains(test_mapc(0, "init", "b.png", "--out", "b").out, "#40a040  land");
    expect_contains(test_mapc(0, "init", "c.png", "--out", "c").out, "#804020  land");
}

Test(picture, a_map_always_gets_some_land) {
    init_and_build(island(BLUE, PALE_BLUE));
    expect_contains(contents("legend.csv"), "#2050c0,sea,");
    expect_contains(contents("legend.csv"), "#80c0ff,land,");
}

Test(picture, transparent_pixels_are_sea_even_if_they_store_the_lands_color) {
    const uint32_t *alphas = island(0, 0xff);
    uint8_t bytes[WIDTH * HEIGHT][4] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bytes[i][3] = (uint8_t)alphas[i];
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA};
    cr_assert(png_image_write_to_file(&image, test_path("black.png"), 0, bytes, 0, NULL));
    expect_contains(test_mapc(0, "init", "black.png").out, "left to the sea");
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    expect_contains(contents("build/hierarchy.json"), "\"kind\": \"sea\"");
    expect_contains(contents("build/hierarchy.json"), "\"kind\": \"land\"");
}

Test(picture, land_across_both_edges_turns_wrap_on) {
    uint32_t *pixels = island(BLUE, GREEN);
    fill(pixels, GREEN, (Box){0, 15, WIDTH, 25});
    init_and_build(pixels);
    expect_contains(contents("map.json"), "\"wrap\": true");
}

Test(picture, soft_edges_are_noticed_and_make_no_places) {
    uint32_t *pixels = island(BLUE, GREEN);
    fill(pixels, 0x285ca8, (Box){9, 10, 10, 30});
    fill(pixels, 0x389058, (Box){70, 10, 71, 30});
    test_write_png("world.png", pixels, WIDTH, HEIGHT);
    expect_contains(test_mapc(0, "init", "world.png").err, "2 of its 4 colors");
    cr_expect_not(strstr(contents("legend.csv"), "#285ca8") ||
                  strstr(contents("legend.csv"), "#389058"));
    expect_contains(contents("map.json"), "\"snap\": true");
    // The blends follow the rows, however those are corrected.
    test_write_text("legend.csv", "color,kind\n#2050c0,land\n#40a040,lake\n");
    test_mapc(0, "build");
    expect_contains(contents("build/hierarchy.json"), "\"pixels\": 1220,");
    cr_expect_not(strstr(contents("build/hierarchy.json"), "\"kind\": \"sea\""));
    cr_expect_not(strstr(contents("build/hierarchy.json"), "\"pixels\": 20,"));
}

Test(picture, noise_is_refused_and_nothing_is_left_behind) {
    uint32_t *pixels = island(0, 0);
    uint64_t state = 1;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = test_random(&state, 1 << 24);
    }
    test_write_png("photo.png", pixels, WIDTH, HEIGHT);
    expect_contains(test_mapc(2, "init", "photo.png", "--out", "new").err, "flat colors");
    expect_contains(test_mapc(2, "init", "none.png", "--out", "new").err, "none.png");
    test_write_text("text.png", "no picture");
    expect_contains(test_mapc(2, "init", "text.png", "--out", "new").err, "text.png");
    cr_expect_not(file_exists(test_path("new")));
}

Test(picture, nothing_is_replaced) {
    test_write_png("world.png", island(BLUE, GREEN), WIDTH, HEIGHT);
    test_write_text("a/legend.csv", "mine");
    test_write_text("b/map.json", "mine");
    expect_contains(test_mapc(2, "init", "world.png", "--out", "a").err, "a/legend.csv");
    expect_contains(test_mapc(2, "init", "world.png", "--out", "b").err, "b/map.json");
    expect_contains(test_mapc(2, "init", "world.png", "--out", "world.png").err, "not a folder");
    cr_expect_str_eq(contents("a/legend.csv"), "mine");
    cr_expect_str_eq(contents("b/map.json"), "mine");
    cr_expect_not(file_exists(test_path("a/map.json")) || file_exists(test_path("b/legend.csv")));
    test_write_text("c/keys.jsonl", "");
    expect_contains(test_mapc(0, "init", "world.png", "--out", "c").err, "go on from this ledger");
}

Test(picture, the_project_can_move_whatever_its_files_are_called) {
    test_write_png("old/art/Dünya \"2\".png", island(BLUE, GREEN), WIDTH, HEIGHT);
    expect_contains(test_mapc(0, "init", "old/art/Dünya \"2\".png", "--out", "old/Bo's map").out,
                    "mapc build 'old/Bo'\\''s map/map.json'\n");
    test_program(0, "mv", "old", "new");
    test_mapc(0, "build", "new/Bo's map/map.json");
}

Test(picture, the_example_maps_kinds_are_all_guessed) {
    test_mapc(0, "init", TESTDATA "/anatolia/areas.png");
    const char *guessed = contents("legend.csv");
    Slice rest = test_read(TESTDATA "/anatolia/legend.csv");
    Slice line;
    cr_assert(slice_next_line(&rest, &line) && strncmp(line.bytes, "color,kind,", 11) == 0);
    while (slice_next_line(&rest, &line)) {
        expect_contains(guessed,
                        slice_copy(test_arena(), (Slice){line.bytes, strlen("#rrggbb,sea")}));
    }
}

Test(picture, with_one_color_of_water_a_pond_is_a_lake_and_an_inland_sea_is_sea) {
    uint32_t *pixels = island(BLUE, GREEN);
    fill(pixels, BLUE, (Box){18, 17, 23, 22});
    fill(pixels, BLUE, (Box){40, 17, 60, 23});
    test_write_png("world.png", pixels, WIDTH, HEIGHT);
    test_mapc(0, "init", "world.png");
    expect_contains(contents("map.json"), "\"lakes\": true");
    cr_expect_null(strstr(test_mapc(0, "build").err, "covers no pixel"));
    expect_contains(test_mapc(0, "query", "build/map.pack", "--at", "20,19", "--json").out,
                    "\"kind\": \"lake\"");
    expect_contains(test_mapc(0, "query", "build/map.pack", "--at", "50,19", "--json").out,
                    "\"kind\": \"sea\"");

    // The pond is opened to the sea, and keeps its key.
    fill(pixels, BLUE, (Box){19, 10, 22, 17});
    test_write_png("world.png", pixels, WIDTH, HEIGHT);
    test_mapc(0, "build", "--max-retired", "0");
    expect_contains(test_mapc(0, "query", "build/map.pack", "--at", "20,19", "--json").out,
                    "\"kind\": \"sea\"");
    test_mapc(0, "build", "--locked");
}
