// Smooth masks, mountains from the elevation, heights of 16 bits, and the strength of density.
#include "source/load.h"

#include <math.h>
#include <png.h>

SUITE(highlands);

#define SQUARE "'bounds': [0, 0, 64, 64]"
#define GROUND "{'image': 'a.png', 'legend': 'a.csv', " SQUARE "}"
#define MASK "{'mask': 'm.png', 'kind': 'impassable', " SQUARE "}"

typedef uint32_t Painter(int32_t x, int32_t y);

static Loaded load_with(const char *view, const char *layer, const char *fields) {
    test_write_text("a.csv", "color,kind,area\n#ff0000,land,Red\n#00ff00,land,Green\n");
    Loaded loaded =
        load_map(string_format(test_arena(), "{%s, 'layers': [" GROUND "%s%s]%s%s}", view,
                               *layer ? ", " : "", layer, *fields ? ", " : "", fields));
    test_expect_no_failure(loaded.diags);
    return loaded;
}

// 64 x 64 blocks, on a picture of `side` pixels.
static void write_mask(Painter *paint, int32_t side) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)side * (size_t)side);
    for (int32_t i = 0; i < side * side; i++) {
        pixels[i] = paint(i % side * 64 / side, i / side * 64 / side) ? 0xffffff : 0;
    }
    test_write_png("m.png", pixels, side, side);
    write_sketch("a.png", "r");
}

static void write_heights(Painter *paint) {
    uint16_t values[64 * 64];
    for (int32_t i = 0; i < 64 * 64; i++) {
        values[i] = (uint16_t)paint(i % 64, i / 64);
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 64, .height = 64, .format = PNG_FORMAT_LINEAR_Y};
    cr_assert(png_image_write_to_file(&image, test_path("e.png"), 0, values, 0, NULL));
    write_sketch("a.png", "r");
}

static bool is_blocked(const Loaded *loaded, int32_t x, int32_t y) {
    return paint_kind(runmap_at(&loaded->surface.paint, (Point){x, y})) == KIND_IMPASSABLE;
}

static uint32_t count_parts(const Loaded *loaded) {
    const uint32_t *parts = runmap_parts(test_arena(), &loaded->surface.paint);
    uint32_t count = 0;
    for (uint32_t i = 0; i < loaded->surface.paint.runs.count; i++) {
        count += parts[i] == i;
    }
    return count;
}

// A disc, a bar one block thick, and a chain of blocks that touch by their corners.
static uint32_t shapes(int32_t x, int32_t y) {
    return (x - 20) * (x - 20) + (y - 20) * (y - 20) < 150 || (y == 50 && x > 5 && x < 40) ||
           (x - 40 == y - 5 && x > 40 && x < 60);
}

Test(highlands, a_coarse_mask_has_natural_edges_however_it_was_enlarged) {
    static const int32_t SIDES[] = {64, 128, 192, 256, 300, 512};
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        write_mask(shapes, SIDES[i]);
        Loaded loaded = load_with("'size': [512, 512], " SQUARE, MASK, "");
        cr_expect_eq(count_parts(&loaded), 4, "from %d pixels", SIDES[i]);
        int32_t longest = 0;
        int32_t pixels = 0;
        int32_t drawn = 0;
        int32_t both = 0;
        for (int32_t y = 1; y < 512; y++) {
            for (int32_t x = 0, straight = 0; x < 512; x++) {
                bool here = is_blocked(&loaded, x, y);
                straight = here != is_blocked(&loaded, x, y - 1) ? straight + 1 : 0;
                longest = MAX(longest, straight);
                pixels += here;
                drawn += (int32_t)shapes(x / 8, y / 8);
                both += here && shapes(x / 8, y / 8);
            }
        }
        cr_expect_lt(longest, 40, "from %d pixels", SIDES[i]); // the bar is 272 long
        cr_expect_lt(abs(pixels - drawn), drawn / 12, "from %d pixels", SIDES[i]);
        cr_expect_gt(both, drawn * 9 / 10, "from %d pixels", SIDES[i]);
    }
}

Test(highlands, a_mask_that_is_as_fine_as_the_map_stays_as_it_is) {
    write_mask(shapes, 64);
    Loaded loaded = load_with("'size': [64, 64], " SQUARE, MASK, "");
    for (int32_t i = 0; i < 64 * 64; i++) {
        cr_assert_eq(is_blocked(&loaded, i % 64, i / 64), shapes(i % 64, i / 64));
    }
}

static uint32_t retouched(int32_t x, int32_t y) {
    return shapes(x, y) || (x > 50 && x < 58 && y > 52 && y < 58);
}

Test(highlands, neither_a_crop_nor_a_far_stroke_moves_the_edges_of_a_mask) {
    write_mask(shapes, 256);
    Loaded whole = load_with("'size': [512, 512], " SQUARE, MASK, "");
    write_mask(retouched, 256);
    Loaded crop = load_with("'size': [256, 320], 'bounds': [16, 12, 48, 52]", MASK, "");
    int32_t moved = 0;
    for (int32_t i = 0; i < 256 * 320; i++) {
        moved +=
            is_blocked(&crop, i % 256, i / 256) != is_blocked(&whole, 128 + i % 256, 96 + i / 256);
    }
    cr_expect_eq(moved, 0);
}

// Discs of single pixels, far from the shapes and with more stretches of edge than they have.
static void write_finely_retouched_mask(void) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, 256 * 256);
    for (int32_t i = 0; i < 256 * 256; i++) {
        int32_t x = i % 256;
        int32_t y = i / 256;
        bool is_disc = hypot(x - 224, y - 160) < 26 || hypot(x - 224, y - 224) < 26;
        pixels[i] = is_disc || shapes(x / 4, y / 4) ? 0xffffff : 0;
    }
    test_write_png("m.png", pixels, 256, 256);
}

Test(highlands, a_fine_brush_on_a_mask_of_blocks_moves_no_far_edge) {
    write_mask(shapes, 256);
    Loaded before = load_with("'size': [512, 512], " SQUARE, MASK, "");
    write_finely_retouched_mask();
    Loaded after = load_with("'size': [512, 512], " SQUARE, MASK, "");
    cr_expect(is_blocked(&after, 448, 448));
    for (int32_t i = 0; i < 512 * 512; i++) {
        int32_t x = i % 512;
        int32_t y = i / 512;
        cr_assert((x > 370 && y > 240) || is_blocked(&before, x, y) == is_blocked(&after, x, y));
    }
}

// Too few edges to tell its blocks by.
static uint32_t lone_bar(int32_t x, int32_t y) {
    return y == 50 && x > 5 && x < 40;
}

Test(highlands, block_says_what_the_picture_cannot) {
    write_mask(shapes, 256);
    Loaded told = load_with("'size': [512, 512], " SQUARE, MASK, "");
    write_mask(lone_bar, 256);
    Loaded untold = load_with("'size': [512, 512], " SQUARE, MASK, "");
    Loaded given =
        load_with("'size': [512, 512], " SQUARE, "{'mask': 'm.png', 'block': 4, " SQUARE "}", "");
    int32_t others = 0;
    for (int32_t i = 512 * 380; i < 512 * 512; i++) {
        cr_assert_eq(is_blocked(&given, i % 512, i / 512), is_blocked(&told, i % 512, i / 512));
        others += is_blocked(&untold, i % 512, i / 512) != is_blocked(&told, i % 512, i / 512);
    }
    cr_expect_gt(others, 100);
    test_expect_diag(
        load_map("{" SQUARE ", 'layers': [" GROUND ", {'mask': 'm.png', 'block': 4}]}").diags,
        "missing-field");
}

// A cone of 2,400 metres with a pit in its top, and a spike far from it.
static uint32_t cone(int32_t x, int32_t y) {
    double distance = hypot(x - 31.5, y - 31.5);
    return x == 5 && y == 5     ? 3000
           : x == 31 && y == 31 ? 0
                                : (uint32_t)MAX(2400 - 100 * distance, 0);
}

#define HEIGHTS(more) "'rules': 2, 'elevation': {'image': 'e.png'" more "}"

Test(highlands, above_follows_the_contour_without_specks_or_pinholes) {
    write_heights(cone);
    static const char *const CASES[][2] = {
        {"{'above': 1400, 'kind': 'impassable'}", HEIGHTS("")},
        {"{'above': 1.4}", HEIGHTS(", 'step': 0.001")},
        {"{'above': 200, 'kind': 'impassable'}", HEIGHTS(", 'step': 0.5, 'base': -500, " SQUARE)},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Loaded loaded = load_with("'size': [384, 384], " SQUARE, CASES[i][0], CASES[i][1]);
        cr_expect_eq(count_parts(&loaded), 2);
        int32_t wrong = 0;
        for (int32_t at = 0; at < 384 * 384; at++) {
            int32_t y = at / 384;
            double beyond = hypot(at % 384 - 191.5, y - 191.5) - 60;
            wrong += fabs(beyond) > 0.5 && is_blocked(&loaded, at % 384, y) != (beyond < 0);
        }
        cr_expect_eq(wrong, 0);
    }
}

Test(highlands, above_takes_nothing_off_the_picture_and_all_that_is_higher) {
    write_heights(cone);
    Loaded loaded = load_with("'size': [64, 64], " SQUARE, "{'above': 10, 'kind': 'impassable'}",
                              HEIGHTS(", 'base': 11, 'bounds': [0, 0, 32, 64]"));
    cr_expect(is_blocked(&loaded, 31, 0) && !is_blocked(&loaded, 32, 0));
    cr_expect_eq(count_parts(&loaded), 2);
}

Test(highlands, an_above_that_makes_no_mountain_is_a_warning) {
    write_heights(cone);
    Loaded high =
        load_with("'size': [64, 64], " SQUARE, "{'above': 1400}", HEIGHTS(", 'step': 0.1"));
    expect_contains(test_expect_diag(high.diags, "empty-layer")->hint, "0.1 m");
    Loaded first = load_map("{'size': [64, 64], " SQUARE ", 'layers': [{'above': 1400}, " GROUND
                            "], " HEIGHTS("") "}");
    expect_contains(test_expect_diag(first.diags, "empty-layer")->hint, "end of the list");
}

Test(highlands, mountains_cut_no_scrap_off_an_area) {
    write_heights(cone);
    uint32_t areas[64 * 64];
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        areas[i] = i % 64 < 22 ? 0x00ff00 : 0xff0000;
    }
    test_write_png("a.png", areas, 64, 64);
    // The contour reaches a pixel over the border at 1,394 metres, and 16 at 1,300.
    const char *view = "'size': [1024, 1024], " SQUARE;
    Loaded loaded = load_with(view, "{'above': 1394, 'kind': 'impassable'}", HEIGHTS(""));
    cr_expect_gt(elevation_at(&loaded.surface.elevation, (Point){351, 512}), 1394);
    cr_expect(count_parts(&loaded) == 3 && is_blocked(&loaded, 352, 512));
    loaded = load_with(view, "{'above': 1300, 'kind': 'impassable'}", HEIGHTS(""));
    cr_expect_eq(count_parts(&loaded), 4);
}

static uint32_t slope(int32_t x, int32_t y) {
    return (uint32_t)(1000 + x + 64 * y);
}

Test(highlands, all_16_bits_count_under_rules_2_only) {
    write_heights(slope);
    Loaded fine = load_with("'size': [64, 64], " SQUARE, "", HEIGHTS(", 'step': 0.25"));
    Loaded coarse = load_with("'size': [64, 64], " SQUARE, "",
                              "'rules': 1, 'elevation': {'image': 'e.png', 'step': 30}");
    cr_expect(!fine.diags->list.count && !coarse.diags->list.count);
    for (int32_t i = 0; i < 64 * 64; i++) {
        Point at = {i % 64, i / 64};
        cr_assert(elevation_at(&fine.surface.elevation, at) == slope(at.x, at.y) * 0.25);
        cr_assert(elevation_at(&coarse.surface.elevation, at) == (slope(at.x, at.y) >> 8) * 30);
    }
    Loaded stale = load_with("'size': [64, 64], " SQUARE, "", HEIGHTS(", 'step': 30"));
    const Diagnostic *warning = test_expect_diag(stale.diags, "doubtful-heights");
    expect_contains(warning->message, "5095 at 63,63");
    expect_contains(warning->hint, "0.117188");
}

Test(highlands, strength_is_a_power) {
    uint32_t greys[256];
    for (uint32_t i = 0; i < 256; i++) {
        greys[i] = (255 - i) * 0x010101;
    }
    test_write_png("d.png", greys, 256, 1);
    write_sketch("a.png", "r");
    static const double POWERS[] = {0, 0.5, 1, 1.75, 2, 8};
    for (size_t i = 0; i < COUNT_OF(POWERS); i++) {
        Loaded loaded =
            load_with("'size': [256, 1], " SQUARE, "",
                      string_format(test_arena(),
                                    "'density': {'image': 'd.png', 'invert': true, 'strength': %g}",
                                    POWERS[i]));
        cr_expect_eq(loaded.diags->list.count, 0);
        for (int32_t x = 0; x < 256; x++) {
            double wanted = MAX(255 * pow(x / 255.0, POWERS[i]), 1);
            cr_assert_lt(fabs(density_at(&loaded.surface.density, (Point){x, 0}) - wanted), 0.501,
                         "%d to the power of %g", x, POWERS[i]);
        }
    }
    test_write_png("d.png", greys + 220, 36, 1);
    Loaded dark =
        load_with("'size': [36, 1], " SQUARE, "", "'density': {'image': 'd.png', 'strength': 2}");
    test_expect_diag(dark.diags, "faint-density");
}
