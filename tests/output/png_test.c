#include "output/build_files.h"
#include "output/png/png_writer.h"
#include "output/sketch.h"
#include "support/support.h"

SUITE(png);

static Slice locations_of(const Atlas *atlas, int threads) {
    return file_parts_join(test_arena(), locations_png(test_arena(), atlas, threads, NULL));
}

static void expect_locations(Canvas canvas, uint32_t count) {
    const uint32_t *owners = sketch_cells(canvas, count, 1);
    const Atlas *atlas = sketch_atlas(canvas, owners, sketch_plots(count, 1), count, LEVEL_COUNT);
    Slice png = locations_of(atlas, 1);
    cr_expect(png.bytes[24] == 8 && png.bytes[25] == 2, "not 8-bit RGB");
    int32_t width = 0;
    int32_t height = 0;
    const uint32_t *pixels = test_decode_png(png, &width, &height);
    cr_assert(width == canvas.width && height == canvas.height);
    uint32_t wrong = 0;
    for (int32_t i = 0; i < width * height; i++) {
        wrong += pixels[i] != atlas->places[LEVEL_LOCATION][owners[i]].color;
    }
    cr_expect_eq(wrong, 0, "%u wrong pixels in %d x %d", wrong, width, height);
    for (int threads = 2; threads <= 8; threads *= 2) {
        Slice again = locations_of(atlas, threads);
        cr_expect(again.size == png.size && memcmp(again.bytes, png.bytes, png.size) == 0);
    }
}

Test(png, locations_have_their_colors_at_any_thread_count) {
    expect_locations((Canvas){1200, 900, false}, 20);
}

Test(png, locations_fit_the_narrowest_and_widest_maps) {
    expect_locations((Canvas){1, 1, false}, 1);
    expect_locations((Canvas){1, 300, true}, 5);
    expect_locations((Canvas){MAX_CANVAS_SIDE, 33, true}, 3);
}

static void paint_slants(const void *context, Band band, Arena *scratch) {
    (void)scratch;
    for (int32_t y = band.top; y < band.bottom; y++) {
        for (int32_t x = 0; x < *(const int32_t *)context; x++) {
            band_row(band, y)[x] = (uint8_t)((x + y) % 3);
        }
    }
}

Test(png, a_palette_picture_of_several_bands_decodes) {
    static const uint32_t COLORS[] = {0x010203, 0xff8000, 0x00ffff};
    int32_t width = 2047;
    int32_t height = 1025;
    PngImage picture = {
        width, height, COLORS, COUNT_OF(COLORS), .paint = paint_slants, .context = &width};
    Slice png = file_parts_join(test_arena(), png_encode(test_arena(), &picture, 3));
    const uint32_t *pixels = test_decode_png(png, &width, &height);
    cr_assert(width == picture.width && height == picture.height);
    uint32_t wrong = 0;
    for (int32_t i = 0; i < width * height; i++) {
        wrong += pixels[i] != COLORS[(i % width + i / width) % 3];
    }
    cr_expect_eq(wrong, 0);
}

// Blocks that lean east, each of a color that follows from its place and not from its value.
static Slice png_of_blocks(uint32_t stride) {
    enum { COLUMNS = 100, ROWS = 60, SIDE = 4, COUNT = COLUMNS * ROWS };
    Canvas canvas = {COLUMNS * SIDE, ROWS * SIDE, false};
    RunMap map = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    uint32_t *colors = NEW(test_arena(), uint32_t, (size_t)COUNT * stride);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&map)) {
        for (int32_t x = 0; x < canvas.width; x++) {
            uint32_t block = (uint32_t)(y / SIDE * COLUMNS + MAX(x - y % SIDE * 5, 0) / SIDE);
            colors[block * stride] = 1 + block * 2753;
            runmap_add(test_arena(), &map, x, x + 1, block * stride);
        }
    }
    return file_parts_join(test_arena(),
                           png_encode_runs(test_arena(), &map, colors, COUNT * stride, 1, NULL));
}

Test(png, the_bytes_do_not_depend_on_how_places_are_numbered) {
    cr_expect(slice_equal(png_of_blocks(1), png_of_blocks(128)));
}
