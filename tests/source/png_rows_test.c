// The quick way through a PNG gives what libpng wrote, under every filter, and sees all damage.
#include "base/hash.h"
#include "source/pictures/picture.h"
#include "support/support.h"

#include <png.h>
#include <stdlib.h>

SUITE(png_rows);

enum { WIDTH = 301, HEIGHT = 40, PIXELS = WIDTH * HEIGHT };

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    text_add_slice(png_get_io_ptr(png), (Slice){(const char *)bytes, size});
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// Overlapping boxes, so that there are long stretches of zeroes under every filter.
static uint32_t *random_picture(uint64_t *state, bool grey) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, PIXELS);
    for (int box = 0; box < 40; box++) {
        uint32_t color = grey ? test_random(state, 256) * 0x010101 : test_random(state, 1 << 24);
        uint32_t corner = test_random(state, PIXELS);
        uint32_t width = 1 + test_random(state, box % 2 ? 3 : WIDTH);
        for (uint32_t i = width * (1 + test_random(state, 12)); i-- > 0;) {
            pixels[(corner + i / width * WIDTH + i % width) % PIXELS] = color;
        }
    }
    return pixels;
}

// The pixels are repeated downward, to fill `height` rows.
static Slice encode_tall(const uint32_t *pixels, int channels, int depth, int filter,
                         uint32_t height) {
    static const int TYPES[] = {0, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    Text file = {.arena = test_arena()};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_bytes, flush_nothing);
    png_set_IHDR(png, info, WIDTH, height, depth, TYPES[channels], 0, 0, 0);
    png_set_filter(png, 0, filter);
    png_set_compression_buffer_size(png, 97); // many chunks
    png_write_info(png, info);
    for (int y = 0; y < (int)height; y++) {
        uint8_t row[WIDTH * 8];
        for (int i = 0; i < WIDTH * channels * depth / 8; i++) {
            int sample = i / (depth / 8);
            int channel = sample % channels;
            bool is_alpha = channels % 2 == 0 && channel == channels - 1;
            row[i] = (uint8_t)(is_alpha ? 255
                                        : pixels[y % HEIGHT * WIDTH + sample / channels] >>
                                              (16 - 8 * channel));
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return text_slice(&file);
}

static Slice encode(const uint32_t *pixels, int channels, int depth, int filter) {
    return encode_tall(pixels, channels, depth, filter, HEIGHT);
}

static void store_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t x = runs[i].x0; x < runs[i].x1; x++) {
            ((uint32_t *)context)[y * WIDTH + x] = runs[i].value;
        }
    }
}

typedef enum { REFUSED, WRONG, RIGHT } Verdict;

static Verdict decode(Slice file, const uint32_t *expected) {
    Arena *arena = arena_child(test_arena());
    Diagnostics diags = {.arena = arena};
    uint32_t *pixels = NEW(arena, uint32_t, PIXELS);
    Picture picture;
    bool decoded = picture_open(arena, test_write("a.png", file), (Where){0}, &picture, &diags) &&
                   picture_decode(arena, &picture, store_row, pixels, &diags);
    cr_assert_eq(decoded, diags.failures == 0);
    Verdict verdict = !decoded                                            ? REFUSED
                      : memcmp(pixels, expected, PIXELS * sizeof *pixels) ? WRONG
                                                                          : RIGHT;
    arena_destroy(arena);
    return verdict;
}

Test(png_rows, every_filter_and_pixel_size_is_undone_on_both_paths) {
    static const int FILTERS[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    uint64_t state = 1;
    for (int round = 0; round < 16 * (int)COUNT_OF(FILTERS); round++) {
        int channels = 1 + round % 4;
        const uint32_t *pixels = random_picture(&state, channels < 3);
        setenv("MAPC_PORTABLE", round / 8 % 2 ? "1" : "", 1);
        Slice file = encode(pixels, channels, round / 4 % 2 ? 16 : 8, FILTERS[round / 16]);
        cr_assert_eq(decode(file, pixels), RIGHT, "round %d", round);
    }
}

Test(png_rows, a_cut_or_changed_file_never_gives_wrong_pixels) {
    uint64_t state = 2;
    const uint32_t *pixels = random_picture(&state, false);
    Slice file = encode(pixels, 3, 8, PNG_ALL_FILTERS);
    char *bytes = arena_copy(test_arena(), file.bytes, file.size, 1);
    enum { TAIL = 32 }; // the stream's checksum and the closing chunk hold no pixel
    for (size_t at = 0; at < file.size - TAIL; at += 3) {
        cr_assert_eq(decode((Slice){bytes, at}, pixels), REFUSED, "cut at %zu", at);
        bytes[at] ^= 4;
        cr_assert_neq(decode((Slice){bytes, file.size}, pixels), WRONG, "changed at %zu", at);
        bytes[at] ^= 4;
    }
}

static void hash_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    uint64_t *hash = context;
    *hash = hash_bytes(runs, count * sizeof *runs, *hash + (uint64_t)y);
}

// A hash of the rows that were handed on, and the message that ended them.
static const char *outcome_of(const char *path, bool has_spare_thread) {
    Arena *arena = arena_child(test_arena());
    Diagnostics diags = {.arena = test_arena()};
    Picture picture;
    cr_assert(picture_open(arena, path, (Where){0}, &picture, &diags));
    picture.has_spare_thread = has_spare_thread;
    uint64_t hash = 0;
    bool decoded = picture_decode(arena, &picture, hash_row, &hash, &diags);
    arena_destroy(arena);
    return string_format(test_arena(), "%s %llu", decoded ? "sound" : diags.list.items[0].message,
                         (unsigned long long)hash);
}

Test(png_rows, reading_ahead_gives_the_same_rows_and_faults) {
    enum { ROWS = 7100 }; // of over 16 MiB
    uint64_t state = 3;
    Slice file = encode_tall(random_picture(&state, false), 4, 16, PNG_FILTER_UP, ROWS);
    char *changed = arena_copy(test_arena(), file.bytes, file.size, 1);
    changed[file.size / 3] ^= 4;
    const Slice files[] = {file, {file.bytes, file.size / 2}, {changed, file.size}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = test_write("a.png", files[i]);
        const char *plain = outcome_of(path, false);
        cr_expect_eq(slice_starts_with(slice_of(plain), "sound"), i == 0, "%s", plain);
        cr_expect_str_eq(outcome_of(path, true), plain);
    }
}
