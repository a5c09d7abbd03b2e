// Wandering borders, rivers, ridges, drawn lines, archipelagos and the sizes of seas.
#include "map_fixture.h"

#include <stdlib.h>

SUITE(shapes);

enum { WIDTH = 240, HEIGHT = 160, LAND = 1 };

static MapFixture *continent(const char *settings) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_add(fixture, (Row){KIND_LAND, .area = "Main"});
    map_fixture_paint(fixture, LAND, (Box){10, 10, WIDTH - 10, HEIGHT - 10});
    map_fixture_set(fixture, "\"locations\": {\"land\": 60, \"sea\": 8}, %s", settings);
    return fixture;
}

static void write_grey(const char *name, uint32_t (*grey)(int32_t x, int32_t y)) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = grey(i % WIDTH, i / WIDTH) * 0x010101;
    }
    test_write_png(name, pixels, WIDTH, HEIGHT);
}

static const AtlasPlace *location(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, y);
}

// The land pixels that are nearer to another land location's center than to their own.
static int strays(const MapFixture *fixture) {
    const Atlas *atlas = &fixture->built.atlas;
    int count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        Point pixel = {i % WIDTH, i / WIDTH};
        int64_t own = canvas_distance2(atlas->owners.canvas, pixel,
                                       location(fixture, pixel.x, pixel.y)->center);
        bool strayed = false;
        for (uint32_t j = 0; fixture->paint[i] == LAND && j < atlas->counts[LEVEL_LOCATION]; j++) {
            const AtlasPlace *other = &atlas->places[LEVEL_LOCATION][j];
            strayed |= other->kind == KIND_LAND &&
                       canvas_distance2(atlas->owners.canvas, pixel, other->center) < own;
        }
        count += strayed;
    }
    return count;
}

static int thin_pixels(const MapFixture *fixture) {
    int count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH;
        int32_t y = i / WIDTH;
        const AtlasPlace *own = location(fixture, x, y);
        bool thin = fixture->paint[i] == LAND;
        for (int32_t corner = 0; thin && corner < 4; corner++) {
            int32_t far_x = x + corner % 2 * 2 - 1;
            int32_t far_y = y + corner / 2 * 2 - 1;
            thin = location(fixture, far_x, y) != own || location(fixture, x, far_y) != own ||
                   location(fixture, far_x, far_y) != own;
        }
        count += thin;
    }
    return count;
}

Test(shapes, borders_wander_as_much_as_asked_and_it_costs_no_key) {
    MapFixture *fixture = continent("\"wander\": 0");
    map_fixture_build(fixture);
    int straight = strays(fixture);
    map_fixture_set(fixture, "\"locations\": {\"land\": 60, \"sea\": 8}");
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    int usual = strays(fixture);
    cr_expect_lt(thin_pixels(fixture), 10);
    map_fixture_set(fixture, "\"locations\": {\"land\": 60, \"sea\": 8}, \"wander\": 100");
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect(straight < 200 && usual > 2000 && strays(fixture) > usual * 3 / 2, "%d, %d, %d",
              straight, usual, strays(fixture));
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
static int rows_on_course(const MapFixture *fixture, int32_t slack) {
    int rows = 0;
    for (int32_t y = 10; y < HEIGHT - 10; y++) {
        rows += location(fixture, course(y) - slack, y) != location(fixture, course(y) + slack, y);
    }
    return rows;
}

static void expect_course_followed(const char *setting, int32_t slack) {
    MapFixture *fixture = continent("\"seed\": 0");
    map_fixture_build(fixture);
    int without = rows_on_course(fixture, slack);
    map_fixture_set(fixture, "\"locations\": {\"land\": 60, \"sea\": 8}, %s", setting);
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_gt(rows_on_course(fixture, slack), 2 * without);
    map_fixture_forget(fixture);
    map_fixture_build(fixture);
    cr_expect_gt(rows_on_course(fixture, slack), 120, "of 140");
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

static void expect_no_crossing(const MapFixture *fixture, Level level) {
    int *zones = NEW(test_arena(), int, fixture->built.atlas.counts[level]);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH;
        int32_t y = i / WIDTH;
        if (fixture->paint[i] == LAND && drawn_lines(x, y) > 128) {
            int *zone =
                &zones[map_fixture_at(fixture, level, x, y) - fixture->built.atlas.places[level]];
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
        MapFixture *fixture = continent(string_format(test_arena(), "\"seed\": %d", seed));
        map_fixture_forget(fixture);
        if (seed % 2) {
            map_fixture_build(fixture);
        }
        fixture->layers = PAINTED_AREAS_LAYER ", {\"borders\": \"lines.png\"}";
        cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED), 0);
        expect_no_crossing(fixture, LEVEL_LOCATION);
        expect_no_crossing(fixture, LEVEL_PROVINCE);
        for (int32_t x = 185; x < WIDTH - 10; x++) {
            cr_assert_neq(location(fixture, x, 77), location(fixture, x, 83), "seed %d, x %d", seed,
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
        MapFixture *fixture = continent(string_format(test_arena(), "\"seed\": %d", seed));
        map_fixture_forget(fixture);
        fixture->layers = PAINTED_AREAS_LAYER ", {\"borders\": \"lines.png\"}";
        map_fixture_build_once(fixture);
        cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_REPARENTED].count, 0, "seed %d",
                     seed);
    }
}

Test(shapes, the_open_sea_has_larger_locations_than_the_coast) {
    MapFixture *fixture = map_fixture_create(400, 200);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Coast"}),
                      (Box){0, 0, 20, 200});
    fixture->settings = "\"locations\": {\"land\": 4, \"sea\": 120}";
    map_fixture_build(fixture);
    int64_t coastal = 0;
    int64_t open = 0;
    for (int32_t y = 0; y < 200; y++) {
        coastal += location(fixture, 21, y)->pixels;
        open += location(fixture, 300, y)->pixels;
    }
    cr_expect_gt(open, 2 * coastal);
}

// Two clusters of twelve 16-pixel islands and twelve rocks, far from the mainland and each other.
static MapFixture *archipelagos(void) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Isles"}),
                      (Box){0, 0, 30, 30});
    for (int32_t i = 0; i < 24; i++) {
        Point at = {80 + i / 12 * 100 + i % 4 * 8, 100 + i % 12 / 4 * 8};
        map_fixture_paint(fixture, LAND, (Box){at.x, at.y, at.x + 4, at.y + 4});
        map_fixture_paint(fixture, LAND, (Box){at.x + 5, at.y + 5, at.x + 6, at.y + 6});
    }
    fixture->unchecked = true;
    return fixture;
}

#define GATHERED "\"archipelago\": {\"pixels\": 50, \"reach\": 40}"

Test(shapes, an_archipelago_becomes_a_few_locations) {
    MapFixture *fixture = archipelagos();
    fixture->settings = GATHERED;
    map_fixture_build(fixture);
    cr_expect_eq(location(fixture, 80, 100)->pixels, 12 * 17);
    cr_expect_eq(location(fixture, 180, 100)->pixels, 12 * 17);
    cr_expect_eq(location(fixture, 109, 121), location(fixture, 80, 100));
}

Test(shapes, islands_with_keys_are_gathered_only_by_a_redraw) {
    MapFixture *fixture = archipelagos();
    map_fixture_build(fixture);
    cr_expect_lt(location(fixture, 80, 100)->pixels, 20);
    fixture->settings = GATHERED;
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
    PUSH(test_arena(), fixture->options.redraw, "area/isles");
    map_fixture_build(fixture);
    cr_expect_eq(location(fixture, 80, 100)->pixels, 12 * 17);
}

Test(shapes, a_gathered_island_stays_passable) {
    MapFixture *fixture = archipelagos();
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_IMPASSABLE, .area = "Isles"}),
                      (Box){30, 0, 40, 30});
    map_fixture_paint(fixture, LAND, (Box){44, 10, 50, 16});
    fixture->settings = GATHERED;
    map_fixture_build(fixture);
    cr_expect_eq(location(fixture, 46, 12)->kind, KIND_LAND);
    cr_expect_gt(location(fixture, 46, 12)->pixels, 36);
}

Test(shapes, a_nameless_islet_stays_in_its_region) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->rows.items[WEST].region = "Far";
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .region = "Far"}),
                      (Box){120, 50, 121, 51});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_REGION, 120, 50)->key, "far");
}

Test(shapes, a_rock_in_two_areas_has_one_owner) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, WEST, (Box){130, 50, 132, 52});
    map_fixture_paint(fixture, EAST, (Box){132, 50, 135, 52});
    map_fixture_build(fixture);
    cr_expect_eq(location(fixture, 130, 50), location(fixture, 134, 50));
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 130, 50)->key, "east");
}

Test(shapes, unnamed_impassable_ground_joins_the_area_that_it_lies_in) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t waste = map_fixture_add(fixture, (Row){.kind = KIND_IMPASSABLE});
    map_fixture_paint(fixture, waste, (Box){20, 20, 30, 30});
    map_fixture_paint(fixture, waste, (Box){58, 50, 80, 60});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_AREA, CHANGE_NEW), 0);
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 25, 25)->key, "west");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 58, 55)->key, "east");
    cr_expect_null(diag_find(fixture->diags, DIAG_UNPAINTED_AREA));
}
