// Wandering borders, rivers, ridges, drawn lines, archipelagos and the sizes of seas.
#include "studio.h"

#include <stdlib.h>

SUITE(shapes);

enum { WIDTH = 240, HEIGHT = 160, LAND = 1 };

static Studio *continent(const char *settings) {
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio_add(studio, (Row){KIND_LAND, .area = "Main"});
    studio_paint(studio, LAND, (Box){10, 10, WIDTH - 10, HEIGHT - 10});
    studio_set(studio, "\"locations\": {\"land\": 60, \"sea\": 8}, %s", settings);
    return studio;
}

static void write_grey(const char *name, uint32_t (*grey)(int32_t x, int32_t y)) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = grey(i % WIDTH, i / WIDTH) * 0x010101;
    }
    test_write_png(name, pixels, WIDTH, HEIGHT);
}

static const AtlasPlace *location(const Studio *studio, int32_t x, int32_t y) {
    return studio_at(studio, LEVEL_LOCATION, x, y);
}

// The land pixels that are nearer to another land location's center than to their own.
static int strays(const Studio *studio) {
    const Atlas *atlas = &studio->built.atlas;
    int count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        Point pixel = {i % WIDTH, i / WIDTH};
        int64_t own = canvas_distance2(atlas->owners.canvas, pixel,
                                       location(studio, pixel.x, pixel.y)->center);
        bool strayed = false;
        for (uint32_t j = 0; studio->paint[i] == LAND && j < atlas->counts[LEVEL_LOCATION]; j++) {
            const AtlasPlace *other = &atlas->places[LEVEL_LOCATION][j];
            strayed |= other->kind == KIND_LAND &&
                       canvas_distance2(atlas->owners.canvas, pixel, other->center) < own;
        }
        count += strayed;
    }
    return count;
}

static int thin_pixels(const Studio *studio) {
    int count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH;
        int32_t y = i / WIDTH;
        const AtlasPlace *own = location(studio, x, y);
        bool thin = studio->paint[i] == LAND;
        for (int32_t corner = 0; thin && corner < 4; corner++) {
            int32_t far_x = x + corner % 2 * 2 - 1;
            int32_t far_y = y + corner / 2 * 2 - 1;
            thin = location(studio, far_x, y) != own || location(studio, x, far_y) != own ||
                   location(studio, far_x, far_y) != own;
        }
        count += thin;
    }
    return count;
}

Test(shapes, borders_wander_as_much_as_asked_and_it_costs_no_key) {
    Studio *studio = continent("\"wander\": 0");
    studio_build(studio);
    int straight = strays(studio);
    studio_set(studio, "\"locations\": {\"land\": 60, \"sea\": 8}");
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    int usual = strays(studio);
    cr_expect_lt(thin_pixels(studio), 10);
    studio_set(studio, "\"locations\": {\"land\": 60, \"sea\": 8}, \"wander\": 100");
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect(straight < 200 && usual > 2000 && strays(studio) > usual * 3 / 2, "%d, %d, %d",
              straight, usual, strays(studio));
}

static int32_t course(int32_t y) {
    return 100 + abs(y % 80 - 40) / 2;
}

static uint32_t river(int32_t x, int32_t y) {
    return x == course(y) ? 0 : 255;
}

static uint32_t ridge(int32_t x, int32_t y) {
    return (uint32_t)MAX(200 - 5 * abs(x - course(y)), 20);
}

// The rows of land in which a border runs within `slack` pixels of the course.
static int rows_on_course(const Studio *studio, int32_t slack) {
    int rows = 0;
    for (int32_t y = 10; y < HEIGHT - 10; y++) {
        rows += location(studio, course(y) - slack, y) != location(studio, course(y) + slack, y);
    }
    return rows;
}

static void expect_course_followed(const char *setting, int32_t slack) {
    Studio *studio = continent("\"seed\": 0");
    studio_build(studio);
    int without = rows_on_course(studio, slack);
    studio_set(studio, "\"locations\": {\"land\": 60, \"sea\": 8}, %s", setting);
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_gt(rows_on_course(studio, slack), 2 * without);
    studio_forget(studio);
    studio_build(studio);
    cr_expect_gt(rows_on_course(studio, slack), 120, "of 140");
}

Test(shapes, borders_follow_a_river) {
    write_grey("river.png", river);
    expect_course_followed("\"rivers\": {\"image\": \"river.png\"}", 1);
}

Test(shapes, borders_follow_a_ridge) {
    write_grey("ridge.png", ridge);
    expect_course_followed("\"elevation\": \"ridge.png\"", 2);
}

// A soft line from coast to coast, a ring, and a line that ends inland.
static uint32_t drawn_lines(int32_t x, int32_t y) {
    int32_t ring = (int32_t)floor_sqrt((x - 50) * (x - 50) + (y - 60) * (y - 60));
    int32_t off = MIN(abs(x - course(y)), abs(ring - 7));
    off = x > 150 ? MIN(off, abs(y - 80)) : off;
    return (uint32_t)MIN(off * 110, 255);
}

static int zone_of(int32_t x, int32_t y) {
    return x > course(y) ? 2 : (x - 50) * (x - 50) + (y - 60) * (y - 60) < 49;
}

static void expect_no_crossing(const Studio *studio, Level level) {
    int *zones = NEW(test_arena(), int, studio->built.atlas.counts[level]);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH;
        int32_t y = i / WIDTH;
        if (studio->paint[i] == LAND && drawn_lines(x, y) > 128) {
            int *zone = &zones[studio_at(studio, level, x, y) - studio->built.atlas.places[level]];
            cr_assert(!*zone || *zone == zone_of(x, y) + 1, "a %s crosses at %d,%d",
                      LEVEL_NAMES[level], x, y);
            *zone = zone_of(x, y) + 1;
        }
    }
}

Test(shapes, no_location_or_province_crosses_a_drawn_line) {
    write_grey("lines.png", drawn_lines);
    for (int seed = 0; seed < 4; seed++) {
        // Odd rounds draw the lines on a map that has its keys already.
        Studio *studio = continent(string_format(test_arena(), "\"seed\": %d", seed));
        studio_forget(studio);
        if (seed % 2) {
            studio_build(studio);
        }
        studio->layers = STUDIO_LAYER ", {\"borders\": \"lines.png\"}";
        cr_expect_eq(count_of(studio_build(studio), LEVEL_LOCATION, CHANGE_RETIRED), 0);
        expect_no_crossing(studio, LEVEL_LOCATION);
        expect_no_crossing(studio, LEVEL_PROVINCE);
        for (int32_t x = 185; x < WIDTH - 10; x++) {
            cr_assert_neq(location(studio, x, 77), location(studio, x, 83), "seed %d, x %d", seed,
                          x);
        }
    }
}

static uint32_t broad_band(int32_t x, int32_t y) {
    return abs(x - course(y)) < 80 ? 0 : 255;
}

Test(shapes, locations_buried_under_a_broad_line_stay_in_their_provinces) {
    write_grey("lines.png", broad_band);
    for (int seed = 0; seed < 4; seed++) {
        Studio *studio = continent(string_format(test_arena(), "\"seed\": %d", seed));
        studio_forget(studio);
        studio->layers = STUDIO_LAYER ", {\"borders\": \"lines.png\"}";
        studio_build_once(studio);
        cr_expect_eq(studio_build(studio)->lists[CHANGE_REPARENTED].count, 0, "seed %d", seed);
    }
}

Test(shapes, the_open_sea_has_larger_locations_than_the_coast) {
    Studio *studio = studio_create(400, 200);
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .area = "Coast"}),
                 (Box){0, 0, 20, 200});
    studio->settings = "\"locations\": {\"land\": 4, \"sea\": 120}";
    studio_build(studio);
    int64_t coastal = 0;
    int64_t open = 0;
    for (int32_t y = 0; y < 200; y++) {
        coastal += location(studio, 21, y)->pixels;
        open += location(studio, 300, y)->pixels;
    }
    cr_expect_gt(open, 2 * coastal);
}

// Two clusters of twelve 16-pixel islands and twelve rocks, far from the mainland and each other.
static Studio *archipelagos(void) {
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .area = "Isles"}),
                 (Box){0, 0, 30, 30});
    for (int32_t i = 0; i < 24; i++) {
        Point at = {80 + i / 12 * 100 + i % 4 * 8, 100 + i % 12 / 4 * 8};
        studio_paint(studio, LAND, (Box){at.x, at.y, at.x + 4, at.y + 4});
        studio_paint(studio, LAND, (Box){at.x + 5, at.y + 5, at.x + 6, at.y + 6});
    }
    studio->unchecked = true;
    return studio;
}

#define GATHERED "\"archipelago\": {\"pixels\": 50, \"reach\": 40}"

Test(shapes, an_archipelago_becomes_a_few_locations) {
    Studio *studio = archipelagos();
    studio->settings = GATHERED;
    studio_build(studio);
    cr_expect_eq(location(studio, 80, 100)->pixels, 12 * 17);
    cr_expect_eq(location(studio, 180, 100)->pixels, 12 * 17);
    cr_expect_eq(location(studio, 109, 121), location(studio, 80, 100));
}

Test(shapes, islands_with_keys_are_gathered_only_by_a_redraw) {
    Studio *studio = archipelagos();
    studio_build(studio);
    cr_expect_lt(location(studio, 80, 100)->pixels, 20);
    studio->settings = GATHERED;
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    PUSH(test_arena(), studio->options.redraw, "area/isles");
    studio_build(studio);
    cr_expect_eq(location(studio, 80, 100)->pixels, 12 * 17);
}

Test(shapes, a_gathered_island_stays_passable) {
    Studio *studio = archipelagos();
    studio_paint(studio, studio_add(studio, (Row){KIND_IMPASSABLE, .area = "Isles"}),
                 (Box){30, 0, 40, 30});
    studio_paint(studio, LAND, (Box){44, 10, 50, 16});
    studio->settings = GATHERED;
    studio_build(studio);
    cr_expect_eq(location(studio, 46, 12)->kind, KIND_LAND);
    cr_expect_gt(location(studio, 46, 12)->pixels, 36);
}

Test(shapes, a_nameless_islet_stays_in_its_region) {
    Studio *studio = studio_of_two_areas();
    studio->rows.items[WEST].region = "Far";
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .region = "Far"}),
                 (Box){120, 50, 121, 51});
    studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_REGION, 120, 50)->key, "far");
}

Test(shapes, a_rock_in_two_areas_has_one_owner) {
    Studio *studio = studio_of_two_areas();
    studio_paint(studio, WEST, (Box){130, 50, 132, 52});
    studio_paint(studio, EAST, (Box){132, 50, 135, 52});
    studio_build(studio);
    cr_expect_eq(location(studio, 130, 50), location(studio, 134, 50));
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 130, 50)->key, "east");
}

Test(shapes, unnamed_impassable_ground_joins_the_area_that_it_lies_in) {
    Studio *studio = studio_of_two_areas();
    uint32_t waste = studio_add(studio, (Row){.kind = KIND_IMPASSABLE});
    studio_paint(studio, waste, (Box){20, 20, 30, 30});
    studio_paint(studio, waste, (Box){58, 50, 80, 60});
    cr_expect_eq(count_of(studio_build(studio), LEVEL_AREA, CHANGE_NEW), 0);
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 25, 25)->key, "west");
    cr_expect_str_eq(studio_at(studio, LEVEL_AREA, 58, 55)->key, "east");
    cr_expect_null(diag_find(studio->diags, "unpainted-area"));
}
