#include "built_maps.h"

#include "pack/loaded.h"

#include <math.h>
#include <png.h>

SUITE(heights);

static void write_heights(const uint16_t *values, uint32_t width, uint32_t height) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_LINEAR_Y};
    cr_assert(png_image_write_to_file(&image, test_path("heights.png"), 0, values, 0, NULL));
}

// Each row of tiles needs another number of bits, from none to all.
Test(heights, a_picture_of_the_maps_size_comes_back_exactly) {
    enum { WIDTH = 37, HEIGHT = 17 * 16 };
    uint16_t *values = NEW(test_arena(), uint16_t, WIDTH * HEIGHT);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t bits = MIN((i / WIDTH + 2) / 16, 16);
        values[i] = (uint16_t)(UINT16_MAX - test_random(&seed, 1U << bits));
    }
    write_heights(values, WIDTH, HEIGHT);
    const MapcPack *pack = build_land_map((Canvas){WIDTH, HEIGHT, false},
                                          "'bounds': [0, 0, 9, 60], 'elevation': {'image': "
                                          "'heights.png', 'step': 0.125, 'base': -400}",
                                          NULL);
    float lowest = INFINITY;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        float height = mapc_height_at(pack, i % WIDTH, i / WIDTH);
        if (height != (float)values[i] / 8 - 400) {
            cr_assert_fail("%f at %d,%d", (double)height, i % WIDTH, i / WIDTH);
        }
        lowest = MIN(lowest, height);
    }
    cr_expect(mapc_has_heights(pack));
    cr_expect_eq(mapc_height_range(pack).lowest, lowest);
    cr_expect_eq(mapc_height_range(pack).highest, 7791.875F);
}

static void expect_box(const MapcPack *pack, MapcBox box, int32_t step) {
    enum { STRIDE = 101, UNTOUCHED = -99999 };
    float heights[STRIDE * STRIDE];
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heights[i] = UNTOUCHED;
    }
    mapc_heights(pack, box, step, heights, STRIDE);
    MapcInfo info = mapc_info(pack);
    for (int32_t i = 0; i < STRIDE * STRIDE; i++) {
        int64_t across = (int64_t)(i % STRIDE) * step;
        int64_t down = (int64_t)(i / STRIDE) * step;
        int64_t x = box.x + across;
        x = info.wrap ? (x % info.width + info.width) % info.width : MIN(MAX(x, 0), info.width - 1);
        int64_t y = MIN(MAX(box.y + down, 0), info.height - 1);
        bool is_written = step > 0 && across < box.width && down < box.height;
        if (heights[i] != (is_written ? mapc_height_at(pack, (int32_t)x, (int32_t)y) : UNTOUCHED)) {
            cr_assert_fail("item %d of the box at %d,%d", i, box.x, box.y);
        }
    }
}

Test(heights, every_pixel_has_the_height_that_the_compiler_saw) {
    static const char *const VIEWS[] = {"[-180, -90, 180, 90]", "[-10, 30, 50, 70]",
                                        "[-30, -70, 330, 80], 'projection': 'mercator'"};
    static const char *const EXTENTS[] = {"", ", 'bounds': [-180, -90, 180, 90]",
                                          ", 'bounds': [0, 20, 120, 60]"};
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 36; round++) {
        uint32_t width = 1 + test_random(&seed, round % 2 ? 150 : 20);
        uint32_t height = 1 + test_random(&seed, 70);
        uint16_t *values = NEW(test_arena(), uint16_t, (size_t)width * height);
        uint32_t spread = 2U << test_random(&seed, 16);
        for (uint32_t i = 0; i < width * height; i++) {
            values[i] = (uint16_t)(UINT16_MAX - test_random(&seed, spread));
        }
        write_heights(values, width, height);
        Canvas canvas = {30 + (int32_t)test_random(&seed, 50), 20 + (int32_t)test_random(&seed, 30),
                         round % 3 != 1 && test_random(&seed, 3)};
        const char *fields = string_format(
            test_arena(),
            "'bounds': %s, 'elevation': {'image': 'heights.png', 'step': 0.%06u, 'base': %d%s}",
            VIEWS[round % 3], 1 + test_random(&seed, 150000), (int)test_random(&seed, 900) - 800,
            EXTENTS[round / 3 % 3]);
        BuildResult built;
        const MapcPack *pack = build_land_map(canvas, fields, &built);
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            Point pixel = {i % canvas.width, i / canvas.width};
            double wanted = elevation_at(&built.geography->heights, pixel);
            double found = mapc_height_at(pack, pixel.x, pixel.y);
            if (fabs(found - wanted) > 0.001) {
                cr_assert_fail("%f for %f at %d,%d of %s", found, wanted, pixel.x, pixel.y, fields);
            }
        }
        MapcBox box = {(int32_t)test_random(&seed, 200) - 120, (int32_t)test_random(&seed, 40) - 20,
                       (int32_t)test_random(&seed, 100), (int32_t)test_random(&seed, 100)};
        expect_box(pack, box, 1 + (int32_t)test_random(&seed, 4));
    }
}

Test(heights, any_box_and_step_may_be_asked_for) {
    const MapcPack *packs[] = {open_file(RIVERS_FOLDER "/map.pack"), open_file(SAMPLE_PACK)};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        expect_box(packs[i], (MapcBox){INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}, 1 << 26);
        expect_box(packs[i], (MapcBox){INT32_MIN, INT32_MIN, 9, 9}, INT32_MAX);
        expect_box(packs[i], (MapcBox){0, 0, -3, 5}, 1);
        expect_box(packs[i], (MapcBox){0, 0, 7, 5}, 0);
        expect_box(packs[i], (MapcBox){0, 0, 7, 5}, 2);
    }
}

Test(heights, a_flat_map_takes_no_bits) {
    write_heights((uint16_t[]){70, 70, 70, 70}, 2, 2);
    const MapcPack *pack = build_land_map(
        (Canvas){40, 40, false}, "'bounds': [0, 0, 9, 9], 'elevation': 'heights.png'", NULL);
    cr_expect_eq(pack->columns.tile.count, 0);
    cr_expect(mapc_height_at(pack, 39, 0) == 70 && mapc_height_range(pack).lowest == 70);
}

Test(heights, a_pack_with_only_the_means_is_flat) {
    const MapcPack *pack = open_file(TESTDATA "/frozen/merge/outputs/map.pack");
    cr_expect(mapc_has_elevation(pack) && !mapc_has_heights(pack));
    cr_expect(mapc_height_at(pack, 5, 5) == 0 && mapc_height_range(pack).highest == 0);
}
