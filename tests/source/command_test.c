// The sources as mapc build meets them.
#include "os/file.h"
#include "support/program.h"

SUITE(command);

enum { SIDE = 64, LAND = 0x00ff00, RED = 0xff0000 };

static void write_painting(bool has_speck) {
    uint32_t pixels[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = has_speck && i == 20 * SIDE + 30 ? 0x00fe00 : LAND;
    }
    test_write_png("a.png", pixels, SIDE, SIDE);
    test_write_text("a.csv", "color,kind\n#00ff00,land\n");
}

static void write_painted_map(const char *fields) {
    test_write_text(
        "map.json",
        string_format(test_arena(),
                      "{%s \"layers\": [{\"image\": \"a.png\", \"legend\": \"a.csv\"}]}", fields));
}

Test(command, marks_faults_in_a_picture_of_its_own) {
    write_painting(true);
    write_painted_map("");
    expect_contains(test_mapc(2, "build", "--mark-faults", "f.png").err, "30,20");
    int32_t width = 0;
    int32_t height = 0;
    const uint32_t *marks = test_decode_png(test_read(test_path("f.png")), &width, &height);
    cr_assert(width == SIDE && height == SIDE && !file_exists(test_path("keys.jsonl")));
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        cr_assert_eq(marks[i] == RED, i == 20 * SIDE + 30);
    }
    cr_assert_neq(marks[20 * SIDE + 31], marks[0]);
    expect_contains(test_mapc(2, "build", "--mark-faults", "./a.png").err, "would overwrite");
    write_painting(false);
    expect_contains(test_mapc(0, "build", "--mark-faults", "g.png").err, "not written");
}

static void write_vector_map(const char *projection, int north, int height) {
    test_write_text("l.json", "{\"type\": \"Polygon\", \"coordinates\": "
                              "[[[5, 50], [25, 50], [25, 58], [5, 58]]]}");
    test_write_text(
        "map.json",
        string_format(test_arena(),
                      "{\"size\": [120, %d], \"bounds\": [0, 0, 30, %d], "
                      "\"projection\": \"%s\", \"locations\": {\"land\": 30, \"sea\": 1},"
                      "\"layers\": [{\"geojson\": \"l.json\", \"kind\": \"land\"}]}",
                      height, north, projection));
}

Test(command, keys_follow_new_bounds_and_a_new_projection) {
    write_vector_map("mercator", 60, 302);
    test_mapc(0, "build");
    test_mapc(0, "build", "--locked");
    write_vector_map("mercator", 80, 558); // at the same scale, so the land moves down 256 rows
    expect_contains(test_mapc(0, "build", "--max-retired", "0").err, "keys follow");
    write_vector_map("miller", 80, 558);
    expect_contains(test_mapc(0, "build", "--max-retired", "0").err, "from mercator to miller");
    test_mapc(0, "build", "--locked");
    write_vector_map("equirectangular", 8000, 558);
    expect_contains(test_mapc(2, "build").err, "only between \"bounds\" in degrees");
}

Test(command, a_painted_map_may_correct_its_projection) {
    write_painting(false);
    write_painted_map("\"bounds\": [0, 0, 60, 60],");
    test_mapc(0, "build");
    write_painted_map("\"bounds\": [0, 0, 60, 60], \"projection\": \"miller\",");
    expect_contains(test_mapc(2, "build").err, "add \"canvas\"");
    write_painted_map("\"bounds\": [0, 0, 60, 60], \"projection\": \"miller\", \"canvas\": {},");
    test_mapc(0, "build", "--max-retired", "0");
    test_mapc(0, "build", "--locked");
}
