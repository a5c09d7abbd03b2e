// The strength of density, and heights of 16 bits, in whole builds.
#include "edits/map_fixture.h"

#include <png.h>

SUITE(strength);

static MapFixture *halves(void) {
    MapFixture *fixture = map_fixture_create(240, 140);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "West"}),
                      (Box){10, 10, 120, 130});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "East"}),
                      (Box){120, 10, 230, 130});
    return fixture;
}

// Builds with those greys in the west and the east, and returns the picture of the locations.
static Slice build_with(uint32_t west, uint32_t east, int strength, const char *ledger) {
    test_write_png("halves.png", (uint32_t[]){west * 0x010101, east * 0x010101}, 2, 1);
    test_write_text("map.json",
                    string_format(test_arena(),
                                  "{\"layers\": [%s], \"locations\": {\"land\": 150, \"sea\": 8}, "
                                  "\"density\": {\"image\": \"halves.png\", \"strength\": %d}}",
                                  PAINTED_AREAS_LAYER, strength));
    const char *out = string_format(test_arena(), "%s.out", ledger);
    test_mapc(0, "build", "--ledger", ledger, "--out", out);
    return test_read(test_path(string_format(test_arena(), "%s/locations.png", out)));
}

Test(strength, changing_it_is_like_changing_the_picture) {
    map_fixture_save(halves());
    Slice before = build_with(120, 240, 1, "a");
    build_with(120, 240, 1, "b");
    Slice stronger = build_with(120, 240, 2, "a");
    cr_expect(!slice_equal(stronger, before));
    cr_expect(slice_equal(stronger, build_with(56, 226, 1, "b")));
    cr_expect(slice_equal(stronger, build_with(120, 240, 2, "a")));
}

static int32_t crest_at(int32_t y) {
    return 50 + y / 4;
}

// The whole ridge lies within one step of the high byte.
Test(strength, borders_follow_a_ridge_in_the_low_byte) {
    enum { WIDTH = 60, HEIGHT = 35 };
    uint16_t values[WIDTH * HEIGHT];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t off = abs(i % WIDTH * 4 + 2 - crest_at(i / WIDTH * 4 + 2));
        values[i] = (uint16_t)(1024 + MAX(250 - 20 * off, 0));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH,
                       .height = HEIGHT,
                       .format = PNG_FORMAT_LINEAR_Y};
    cr_assert(png_image_write_to_file(&image, test_path("e.png"), 0, values, 0, NULL));
    MapFixture *fixture = halves();
    map_fixture_set(fixture, "\"locations\": {\"land\": 40, \"sea\": 8}, "
                             "\"bounds\": [0, 0, 24, 14], "
                             "\"elevation\": {\"image\": \"e.png\", \"bounds\": [0, 0, 24, 14]}");
    map_fixture_build(fixture);
    int rows = 0;
    for (int32_t y = 10; y < 130; y++) {
        rows += map_fixture_at(fixture, LEVEL_LOCATION, crest_at(y) - 3, y) !=
                map_fixture_at(fixture, LEVEL_LOCATION, crest_at(y) + 3, y);
    }
    cr_expect_gt(rows, 90, "%d of 120", rows);
}
