#include "source/load.h"
#include "source/pictures/picture.h"

SUITE(bmp);

static void add_number(Text *file, uint32_t number, int bytes) {
    for (int i = 0; i < bytes; i++) {
        text_add_char(file, (char)(number >> 8 * i));
    }
}

#define BYTES(literal) ((Slice){literal, sizeof(literal) - 1})

// `table` is the palette or the masks.
static Slice bitmap(int32_t width, int32_t height, uint32_t depth, uint32_t compression,
                    Slice table, Slice pixels) {
    Text file = {.arena = test_arena()};
    text_add(&file, "BM");
    const uint32_t words[] = {0,
                              0,
                              54 + (uint32_t)table.size,
                              40,
                              (uint32_t)width,
                              (uint32_t)height,
                              1 | depth << 16,
                              compression,
                              0,
                              0,
                              0,
                              0,
                              0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        add_number(&file, words[i], 4);
    }
    text_add_slice(&file, table);
    text_add_slice(&file, pixels);
    return text_slice(&file);
}

static void list_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    text_add(context, y ? "/" : "");
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t x = runs[i].x0; x < runs[i].x1; x++) {
            text_addf(context, "%s%x", x ? " " : "", runs[i].value);
        }
    }
}

// The pixels in hex, or the name of the fault.
static const char *read_path(const char *path) {
    Diagnostics *diags = test_diags();
    Arena *arena = arena_child(test_arena());
    Text pixels = {.arena = test_arena()};
    Picture picture;
    bool sound = picture_open(arena, path, (Where){0}, &picture, diags) &&
                 picture_decode(arena, &picture, list_row, &pixels, diags);
    arena_destroy(arena);
    return sound ? pixels.bytes : diag_name(diags->list.items[0].id);
}

static void expect_pixels(Slice file, const char *expected) {
    const char *found = read_path(test_write("a.bmp", file));
    cr_assert(string_equal(found, expected), "found %s, expected %s", found, expected);
}

#define PALETTE BYTES("\xa\0\0\0\xb\0\0\0\xc\0\0\0")
#define CODE BYTES("\2\1\0\2\1\1\1\2\0\0\0\3\2\1\2\0\0\1")

Test(bmp, reads_padded_rows_either_way_up) {
    expect_pixels(bitmap(1, 2, 24, 0, BYTES(""), BYTES("\1\2\3\0\4\5\6\0")), "60504/30201");
    expect_pixels(bitmap(1, -2, 24, 0, BYTES(""), BYTES("\1\2\3\0\4\5\6")), "30201/60504");
}

Test(bmp, has_alpha_only_by_a_mask) {
    expect_pixels(bitmap(1, 1, 32, 0, BYTES(""), BYTES("\1\2\3\0")), "30201");
    Slice masks = BYTES("\xff\0\0\0\0\xff\0\0\0\0\xff\0\0\0\0\xff");
    expect_pixels(bitmap(2, 1, 32, 6, masks, BYTES("\1\2\3\0\1\2\3\x80")), "1010203 10203");
    expect_pixels(bitmap(2, 1, 16, 0, BYTES(""), BYTES("\0\x7c\x10\0")), "ff0000 83");
}

Test(bmp, reads_palettes_and_run_lengths) {
    expect_pixels(bitmap(3, 1, 4, 0, PALETTE, BYTES("\x21\0\0\0")), "c b a");
    expect_pixels(bitmap(4, 4, 8, 1, PALETTE, CODE), "a a a a/c b c a/a a a c/b b a a");
    expect_pixels(bitmap(3, 1, 4, 2, PALETTE, BYTES("\x9\x12\0\1")), "b c b");
}

Test(bmp, refuses_what_it_cannot_read) {
    expect_pixels(bitmap(1, 1, 8, 0, PALETTE, BYTES("\3\0\0\0")), "damaged-bmp");
    expect_pixels(bitmap(0, 1, 24, 0, BYTES(""), BYTES("")), "damaged-bmp");
    expect_pixels(bitmap(1, 1, 0, 4, BYTES(""), BYTES("")), "unsupported-bmp");
    expect_pixels(bitmap(1, INT32_MIN, 24, 0, BYTES(""), BYTES("")), "picture-too-large");
    Slice files[] = {bitmap(4, 4, 8, 1, PALETTE, CODE),
                     bitmap(1, 2, 32, 0, BYTES(""), BYTES("12345678"))};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t size = 2; size < files[i].size; size++) {
            expect_pixels((Slice){files[i].bytes, size}, "damaged-bmp");
        }
    }
}

Test(bmp, the_suites_forms_of_one_picture_agree) {
    const char *const pairs[][2] = {
        {"pal1", "pal1wb"},    {"pal4", "pal4rle"}, {"pal8", "pal8-0"},
        {"pal8", "pal8os2"},   {"pal8", "pal8rle"}, {"pal8", "pal8topdown"},
        {"pal8", "pal8v4"},    {"pal8", "pal8v5"},  {"rgb16-565", "rgb16-565pal"},
        {"rgb24", "rgb24pal"}, {"rgb24", "rgb32"},  {"rgb24", "rgb32bf"},
    };
    const char *folder = test_shared("formats/bmp");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *one = read_path(string_format(test_arena(), "%s/%s.bmp", folder, pairs[i][0]));
        const char *other =
            read_path(string_format(test_arena(), "%s/%s.bmp", folder, pairs[i][1]));
        cr_assert(strchr(one, '/') && string_equal(one, other), "%s", pairs[i][1]);
    }
}
