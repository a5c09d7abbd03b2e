#include "source/inspect.h"
#include "source/load.h"
#include "source/pictures/picture.h"

#include <glob.h>
#include <png.h>

SUITE(picture);

enum { WIDTH = 37, HEIGHT = 11, PIXELS = WIDTH * HEIGHT };

typedef struct {
    int type, depth, channels;
} Format;

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    text_add_slice(png_get_io_ptr(png), (Slice){(const char *)bytes, size});
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// `samples` has a byte for each sample, or two at 16 bits. The gamma is one that must be ignored.
static Slice encode(Format format, int interlace, uint8_t *samples, int palette_size) {
    Text file = {.arena = test_arena()};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_bytes, flush_nothing);
    png_set_check_for_invalid_index(png, 0);
    png_set_IHDR(png, info, WIDTH, HEIGHT, format.depth, format.type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (format.type == PNG_COLOR_TYPE_PALETTE) {
        png_color palette[256];
        for (int i = 0; i < 256; i++) {
            palette[i] = (png_color){(png_byte)i, 100, 200};
        }
        png_byte first_is_clear = 0;
        png_set_PLTE(png, info, palette, palette_size);
        png_set_tRNS(png, info, &first_is_clear, 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = samples + y * WIDTH * format.channels * (format.depth == 16 ? 2 : 1);
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return text_slice(&file);
}

static uint32_t expected_color(Format format, const uint8_t *pixel) {
    if (format.type == PNG_COLOR_TYPE_PALETTE) {
        return (uint32_t)(pixel[0] << 16 | 100 << 8 | 200 | (pixel[0] ? 0 : PIXEL_CLEAR));
    }
    int step = format.depth == 16 ? 2 : 1;
    const uint8_t *alpha = pixel + step * (format.channels - 1);
    int clear = format.channels % 2 == 0 && !alpha[0] && !alpha[step - 1] ? PIXEL_CLEAR : 0;
    int grey = format.depth < 8 ? pixel[0] * 255 / ((1 << format.depth) - 1) : pixel[0];
    return (uint32_t)(clear |
                      (format.channels < 3 ? grey * 0x010101
                                           : pixel[0] << 16 | pixel[step] << 8 | pixel[2 * step]));
}

static void store_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t x = runs[i].x0; x < runs[i].x1; x++) {
            ((uint32_t *)context)[y * WIDTH + x] = runs[i].value;
        }
    }
}

// NULL after an error.
static const uint32_t *decode(Slice file, Diagnostics *diags) {
    Picture picture;
    uint32_t *pixels = arena_nones(test_arena(), PIXELS);
    bool ok = picture_open(test_arena(), test_write("a.png", file), (Where){0}, &picture, diags) &&
              picture_decode(test_arena(), &picture, store_row, pixels, diags);
    return ok ? pixels : NULL;
}

Test(picture, gives_the_stored_colors_of_every_type_and_depth) {
    const Format formats[] = {{0, 1, 1},  {0, 2, 1}, {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                              {3, 1, 1},  {3, 2, 1}, {3, 4, 1},  {3, 8, 1}, {2, 8, 3},
                              {2, 16, 3}, {4, 8, 2}, {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    uint64_t state = 1;
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        Format format = formats[i / 2];
        size_t stride = (size_t)format.channels * (format.depth == 16 ? 2 : 1);
        uint32_t levels = 1U << MIN(format.depth, 8);
        uint8_t *samples = NEW(test_arena(), uint8_t, PIXELS * stride);
        bool repeat = false;
        for (size_t at = 0; at < PIXELS * stride; at++) {
            repeat = at % stride ? repeat : at && test_random(&state, 8);
            uint32_t fresh = test_random(&state, 2) * test_random(&state, levels);
            samples[at] = (uint8_t)(repeat ? samples[at - stride] : fresh);
        }
        Diagnostics *diags = test_diags();
        const uint32_t *pixels = decode(encode(format, (int)(i % 2), samples, (int)levels), diags);
        test_expect_no_failure(diags);
        size_t wrong = 0;
        for (size_t at = 0; at < PIXELS; at++) {
            wrong += pixels[at] != expected_color(format, samples + at * stride);
        }
        cr_assert_eq(wrong, 0, "type %d, depth %d", format.type, format.depth);
    }
}

Test(picture, refuses_an_index_past_the_palette) {
    uint8_t samples[PIXELS] = {[WIDTH + 2] = 9};
    Diagnostics *diags = test_diags();
    cr_assert_null(decode(encode((Format){3, 8, 1}, 0, samples, 4), diags));
    expect_contains(test_expect_diag(diags, "damaged-png")->message, "pixel 2,1");
}

Test(picture, refuses_a_file_that_ends_before_its_pixels_do) {
    enum { LAST_CHUNK = 12 };
    uint8_t samples[PIXELS] = {1, 2, 3};
    Slice file = encode((Format){0, 8, 1}, 0, samples, 0);
    for (size_t size = 0; size < file.size - LAST_CHUNK; size++) {
        Diagnostics *diags = test_diags();
        cr_assert_null(decode((Slice){file.bytes, size}, diags), "%zu bytes", size);
        test_expect_diag(diags, size < 4 ? "not-png" : "damaged-png");
    }
}

Test(picture, names_other_formats) {
    const char *const cases[][2] = {{"\xff\xd8\xff\xe0", "JPEG"},
                                    {"8BPS", "Photoshop"},
                                    {"version https://git-lfs.github.com/spec/v1", "LFS"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics *diags = test_diags();
        decode(slice_of(cases[i][0]), diags);
        expect_contains(test_expect_diag(diags, "not-png")->message, cases[i][1]);
    }
}

Test(picture, transparent_pixels_show_the_layer_below) {
    uint8_t samples[PIXELS] = {[1] = 1};
    test_write("top.png", encode((Format){3, 8, 1}, 0, samples, 2));
    test_write_text("top.csv", "color,kind\n#0164c8,lake\n");
    uint32_t black[PIXELS] = {0};
    test_write_png("base.png", black, WIDTH, HEIGHT);
    test_write_text("base.csv", "color,kind\n#000000,land\n");
    Loaded loaded = load_map("{'layers': [{'image': 'base.png', 'legend': 'base.csv'},"
                             " {'image': 'top.png', 'legend': 'top.csv'}]}");
    test_expect_no_failure(loaded.diags);
    cr_assert_eq(runmap_at(&loaded.surface.paint, (Point){0, 0}), paint_value(0, KIND_LAND));
    cr_assert_eq(runmap_at(&loaded.surface.paint, (Point){1, 0}), paint_value(1, KIND_LAKE));

    loaded = load_map("{'layers': [{'image': 'top.png', 'legend': 'top.csv'}]}");
    test_expect_no_failure(loaded.diags);
    cr_assert_eq(runmap_at(&loaded.surface.paint, (Point){0, 0}), paint_value(1, KIND_SEA));

    PictureFacts facts;
    cr_assert(inspect_picture(test_arena(), test_path("top.png"), &facts, test_diags()));
    cr_assert(facts.color_count == 1 && facts.clear_pixels == PIXELS - 1);
}

Test(picture, reads_all_of_pngsuite) {
    glob_t found;
    cr_assert_eq(
        glob(string_format(test_arena(), "%s/*.png", test_shared("formats/png")), 0, NULL, &found),
        0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        PictureFacts facts;
        cr_assert(inspect_picture(test_arena(), found.gl_pathv[i], &facts, test_diags()), "%s",
                  found.gl_pathv[i]);
        uint32_t pixels = facts.clear_pixels;
        for (uint32_t color = 0; color < facts.color_count; color++) {
            pixels += facts.colors[color].pixels;
        }
        cr_assert_eq(pixels, (uint32_t)(facts.width * facts.height));
    }
    globfree(&found);
}
