#include "output/preview/preview_coloring.h"
#include "output/preview/preview_png.h"
#include "output/sketch.h"
#include "support/support.h"

#include <stdlib.h>

SUITE(preview);

enum { STRIPE = 600 }; // two are too wide to be enlarged

typedef struct {
    const uint32_t *pixels;
    int32_t width, height;
} Image;

static Slice plain_png(const Atlas *atlas, int threads) {
    PreviewInputs inputs = {atlas, &(Surface){0}, .map = &(MapFile){0}};
    return file_parts_join(test_arena(), preview_png(test_arena(), inputs, threads, NULL));
}

static Image draw(const Atlas *atlas) {
    Image image = {0};
    image.pixels = test_decode_png(plain_png(atlas, 2), &image.width, &image.height);
    return image;
}

// A middle row of a map of two stripes.
static const uint32_t *draw_pair(Kind west, Kind east, Level parted_at, bool wrap) {
    Canvas canvas = {2 * STRIPE, 8, wrap};
    Plot plots[] = {{.kind = west}, {east, parted_at}};
    Image image = draw(sketch_atlas(canvas, sketch_stripes(canvas, 2), plots, 2, LEVEL_COUNT));
    cr_assert(image.width == canvas.width && image.height == canvas.height);
    return image.pixels + 4 * image.width;
}

static int red(uint32_t color) {
    return (int)(color >> 16);
}

static int blue(uint32_t color) {
    return (int)(color & 0xff);
}

static int brightness(uint32_t color) {
    return red(color) + (int)(color >> 8 & 0xff) + blue(color);
}

// How much darker the pixels by the border are than the middles of their stripes.
static int border_weight(const uint32_t *row) {
    int weight = 0;
    for (int i = 0; i < 3; i++) {
        weight += brightness(row[STRIPE / 2]) - brightness(row[STRIPE - 1 - i]);
        weight += brightness(row[STRIPE + STRIPE / 2]) - brightness(row[STRIPE + i]);
    }
    return weight;
}

Test(preview, borders_get_heavier_with_their_level) {
    int lighter = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        int weight = border_weight(draw_pair(KIND_LAND, KIND_LAND, level, false));
        cr_expect_gt(weight, lighter, "%s", LEVEL_NAMES[level]);
        lighter = weight;
    }
}

Test(preview, sea_borders_show_but_stay_quiet) {
    int province = border_weight(draw_pair(KIND_LAND, KIND_LAND, LEVEL_PROVINCE, false));
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        int weight = border_weight(draw_pair(KIND_SEA, KIND_SEA, level, false));
        cr_expect(weight > 0 && weight < province, "%s: %d", LEVEL_NAMES[level], weight);
    }
}

Test(preview, water_is_blue_with_a_dark_coast_and_a_light_band) {
    for (Kind water = KIND_SEA; water <= KIND_LAKE; water++) {
        const uint32_t *row = draw_pair(KIND_LAND, water, LEVEL_AREA, false);
        uint32_t open = row[STRIPE + STRIPE / 2];
        cr_expect_gt(blue(open), red(open) + 40);
        cr_expect_lt(brightness(row[STRIPE]), brightness(open) - 100);
        cr_expect_gt(brightness(row[STRIPE + 1]), brightness(row[STRIPE + 8]));
        cr_expect_gt(brightness(row[STRIPE + 8]), brightness(open));
        cr_expect_eq(row[STRIPE + OUTLINE_REACH], open);
    }
}

Test(preview, impassable_ground_is_grey_and_hatched) {
    const uint32_t *row = draw_pair(KIND_IMPASSABLE, KIND_LAND, LEVEL_PROVINCE, false);
    int changes = 0;
    for (int x = 100; x < 120; x++) {
        cr_expect_lt(abs(red(row[x]) - blue(row[x])), 16);
        cr_expect_eq(row[STRIPE + x], row[STRIPE + x + 1]);
        changes += row[x] != row[x + 1];
    }
    cr_expect_geq(changes, 5);
}

Test(preview, neighbors_get_other_hues_and_shades) {
    enum { COUNT = 60 };
    Canvas canvas = {COUNT, 1, true};
    Plot plots[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        plots[i] = (Plot){KIND_LAND, i % 2 ? LEVEL_AREA : LEVEL_REGION};
    }
    const Tint *tints =
        preview_tints(test_arena(), sketch_atlas(canvas, sketch_stripes(canvas, COUNT), plots,
                                                 COUNT, LEVEL_COUNT));
    for (uint32_t i = 0; i < COUNT; i++) {
        Tint before = tints[(i + COUNT - 1) % COUNT];
        cr_expect_eq(tints[i].ramp == before.ramp, plots[i].parted_at == LEVEL_AREA);
        cr_expect_neq(tints[i].tone, before.tone);
    }
}

Test(preview, the_edge_of_a_flat_map_is_no_coast) {
    const uint32_t *row = draw_pair(KIND_LAND, KIND_SEA, LEVEL_AREA, false);
    cr_expect_eq(row[0], row[STRIPE / 2]);
    cr_expect_eq(row[2 * STRIPE - 1], row[STRIPE + STRIPE / 2]);
}

Test(preview, turning_a_wrapped_map_turns_its_picture) {
    enum { WIDTH = 600, HEIGHT = 120, COUNT = 60, TURN = 244 }; // a whole number of hatch lines
    Canvas canvas = {WIDTH, HEIGHT, true};
    const Plot *plots = sketch_plots(COUNT, 3);
    const uint32_t *owners = sketch_cells(canvas, COUNT, 3);
    uint32_t *turned = NEW(test_arena(), uint32_t, (size_t)WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        turned[i] = owners[i - i % WIDTH + (i + TURN) % WIDTH];
    }
    Image one = draw(sketch_atlas(canvas, owners, plots, COUNT, LEVEL_COUNT));
    Image other = draw(sketch_atlas(canvas, turned, plots, COUNT, LEVEL_COUNT));
    uint32_t wrong = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        wrong += other.pixels[i] != one.pixels[i - i % WIDTH + (i + TURN) % WIDTH];
    }
    cr_expect_eq(wrong, 0, "%u pixels differ", wrong);
}

Test(preview, lines_do_not_show_where_bands_meet) {
    for (uint64_t trial = 0, seed = 4; trial < 60; trial++) {
        Canvas canvas = {1 + (int32_t)test_random(&seed, 90), 70, trial % 2};
        uint32_t count = 1 + test_random(&seed, 30);
        const Atlas *atlas = sketch_atlas(canvas, sketch_cells(canvas, count, seed),
                                          sketch_plots(count, seed), count, LEVEL_COUNT);
        const BorderDrawing *drawing = border_drawing_create(test_arena(), atlas, &atlas->owners);
        BorderRasters whole = border_drawing_band(test_arena(), drawing, 0, canvas.height);
        for (int32_t y = 0; y < canvas.height; y++) {
            BorderRasters row = border_drawing_band(test_arena(), drawing, y, y + 1);
            size_t width = (size_t)canvas.width;
            cr_assert_eq(memcmp(row.ink, whole.ink + y * whole.stride, width), 0);
            cr_assert_eq(memcmp(row.distance, whole.distance + y * whole.stride, width), 0);
        }
    }
}

// A map whose lines are drawn the plain way: a dab and a distance for each side of each pixel.
typedef struct {
    const Atlas *atlas;
    int *ink, *distance;
} PlainLines;

static int *plain_at(PlainLines lines, int *raster, Point pixel) {
    Canvas canvas = lines.atlas->owners.canvas;
    pixel.x = canvas_column(canvas, pixel.x);
    return canvas_holds(canvas, pixel) ? &raster[pixel.y * canvas.width + pixel.x]
                                       : &raster[canvas.width * canvas.height];
}

static void measure_from(PlainLines lines, Point corner) {
    for (int dy = -OUTLINE_REACH; dy < OUTLINE_REACH; dy++) {
        for (int dx = -OUTLINE_REACH; dx < OUTLINE_REACH; dx++) {
            int x = dx * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            int y = dy * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            int *distance = plain_at(lines, lines.distance, (Point){corner.x + dx, corner.y + dy});
            if (x * x + y * y < *distance * *distance) {
                *distance = (int)floor_sqrt(x * x + y * y);
            }
        }
    }
}

// The side that comes before `pixel` when going `across`.
static void draw_side(PlainLines lines, Point pixel, Point across) {
    const Atlas *atlas = lines.atlas;
    Point before = {canvas_column(atlas->owners.canvas, pixel.x - across.x), pixel.y - across.y};
    uint32_t first = runmap_at(&atlas->owners, before);
    uint32_t second = runmap_at(&atlas->owners, pixel);
    if (first == NONE || first == second) {
        return;
    }
    Level parted = LEVEL_COUNT - 1;
    while (ancestors_of(atlas, first).at[parted] == ancestors_of(atlas, second).at[parted]) {
        parted--;
    }
    const AtlasPlace *places = atlas->places[LEVEL_LOCATION];
    const BorderPen *pen =
        border_pen(kind_is_ground(places[first].kind), kind_is_ground(places[second].kind), parted);
    for (int i = 0; i < PEN_WIDTH; i++) {
        for (int along = -1; along <= 1; along++) {
            Point at = {pixel.x + (i - PEN_WIDTH / 2) * across.x + along * across.y,
                        pixel.y + (i - PEN_WIDTH / 2) * across.y + along * across.x};
            *plain_at(lines, lines.ink, at) += pen->across[i] / (along ? 4 : 2);
        }
    }
    if (pen->outline) {
        measure_from(lines, pixel);
        measure_from(lines, (Point){pixel.x + across.y, pixel.y + across.x});
    }
}

static PlainLines plain_lines(const Atlas *atlas) {
    Canvas canvas = atlas->owners.canvas;
    int32_t size = canvas.width * canvas.height;
    PlainLines lines = {atlas, NEW(test_arena(), int, (size_t)size + 1),
                        NEW(test_arena(), int, (size_t)size + 1)};
    for (int32_t i = 0; i < size; i++) {
        lines.distance[i] = FAR_AWAY;
    }
    for (int32_t i = 0; i < size; i++) {
        draw_side(lines, (Point){i % canvas.width, i / canvas.width}, (Point){1, 0});
        draw_side(lines, (Point){i % canvas.width, i / canvas.width}, (Point){0, 1});
    }
    return lines;
}

Test(preview, stamps_and_fills_give_what_a_drawing_pixel_by_pixel_does) {
    const Palette *palette = preview_palette(test_arena());
    for (uint64_t trial = 0, seed = 6; trial < 30; trial++) {
        Canvas canvas = {1 + (int32_t)test_random(&seed, 150), 40, trial % 2};
        uint32_t count = 1 + test_random(&seed, 30);
        uint32_t *owners = sketch_cells(canvas, count, seed);
        for (int32_t i = 0; i < canvas.width * 3 && trial % 3 == 0; i++) {
            owners[i] = i < canvas.width ? test_random(&seed, count) : 0; // specks, and a long line
        }
        const Atlas *atlas =
            sketch_atlas(canvas, owners, sketch_plots(count, seed), count, LEVEL_COUNT);
        const Tint *tints = preview_tints(test_arena(), atlas);
        BorderRasters lines = border_drawing_band(
            test_arena(), border_drawing_create(test_arena(), atlas, &atlas->owners), 0, 40);
        size_t width = (size_t)canvas.width;
        Band band = {0, canvas.height, NEW(test_arena(), uint8_t, width * 40), width};
        coloring_paint(coloring_create(test_arena(), palette, tints, count), &atlas->owners, lines,
                       band, test_arena());
        PlainLines plain = plain_lines(atlas);
        uint32_t wrong = 0;
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            Point pixel = {i % canvas.width, i / canvas.width};
            Tint tint = tints[owners[i]];
            int tone = coloring_tone(tint, pixel, plain.distance[i]) + plain.ink[i];
            wrong += band.pixels[i] != palette->index[tint.ramp][MIN(tone, TONES - 1)] ||
                     lines.distance[pixel.y * lines.stride + pixel.x] != plain.distance[i] ||
                     lines.ink[pixel.y * lines.stride + pixel.x] != MIN(plain.ink[i], TONES - 1);
        }
        cr_expect_eq(wrong, 0, "%u wrong pixels in trial %u", wrong, (unsigned)trial);
    }
}

Test(preview, bytes_are_the_same_at_any_thread_count) {
    Canvas canvas = {2100, 1100, true};
    const Atlas *atlas =
        sketch_atlas(canvas, sketch_cells(canvas, 16, 5), sketch_plots(16, 5), 16, LEVEL_CONTINENT);
    Slice png = plain_png(atlas, 1);
    for (int threads = 2; threads <= 8; threads *= 2) {
        Slice again = plain_png(atlas, threads);
        cr_expect(again.size == png.size && memcmp(again.bytes, png.bytes, png.size) == 0);
    }
}

Test(preview, a_small_map_is_enlarged_by_a_whole_number) {
    static const int32_t SIZES[][4] = {{1, 1, 1024, 1024}, {30, 100, 300, 1000}, {513, 2, 513, 2}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        Canvas canvas = {SIZES[i][0], SIZES[i][1], true};
        Plot plot = {.kind = KIND_LAND};
        Image image = draw(sketch_atlas(canvas, sketch_stripes(canvas, 1), &plot, 1, LEVEL_COUNT));
        cr_expect(image.width == SIZES[i][2] && image.height == SIZES[i][3]);
    }
}
