// The sizes and borders of land locations on a first build.
#include "map_fixture.h"

#include "base/sort.h"

SUITE(calm);

enum { PLAIN = 1 };

static MapFixture *plain(void) {
    MapFixture *fixture = map_fixture_create(320, 200);
    map_fixture_forget(fixture);
    map_fixture_add(fixture, (Row){KIND_LAND, .area = "Plain"});
    map_fixture_paint(fixture, PLAIN, (Box){10, 10, 310, 190});
    return fixture;
}

// Of the land locations whose centers lie in those columns.
static int64_t size_at_percent(const MapFixture *fixture, int32_t x0, int32_t x1,
                               uint32_t percent) {
    const Atlas *atlas = &fixture->built.atlas;
    VEC(uint64_t) sizes = {0};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *place = &atlas->places[LEVEL_LOCATION][i];
        if (place->kind == KIND_LAND && place->center.x >= x0 && place->center.x < x1) {
            PUSH(test_arena(), sizes, (uint64_t)place->pixels);
        }
    }
    const uint32_t *order = sort_by_key(test_arena(), sizes.items, sizes.count);
    return sizes.count ? (int64_t)sizes.items[order[(sizes.count - 1) * percent / 100]] : 0;
}

typedef struct {
    int64_t sides; // of borders
    int64_t knobs; // pixels whose location is under two pixels wide, on both sides of them
} BorderCounts;

static BorderCounts count_borders(const MapFixture *fixture) {
    const RunMap *map = &fixture->built.atlas.owners;
    BorderCounts counts = {0};
    for (Point at = {.y = 12}; at.y < 188; at.y++) {
        for (at.x = 12; at.x < 308; at.x++) {
            bool differs[PIXEL_SIDES];
            for (size_t side = 0; side < PIXEL_SIDES; side++) {
                differs[side] =
                    runmap_at(map, canvas_beside(map->canvas, at, side)) != runmap_at(map, at);
            }
            counts.sides += differs[0] + differs[1];
            counts.knobs += (differs[0] && differs[3]) || (differs[1] && differs[2]);
        }
    }
    return counts;
}

Test(calm, borders_lengthen_with_wander_and_have_no_knobs) {
    int64_t shorter = 0;
    for (int wander = 0; wander <= 100; wander += 50) {
        MapFixture *fixture = plain();
        map_fixture_set(fixture, "\"locations\": {\"land\": 70}, \"wander\": %d", wander);
        map_fixture_build_once(fixture);
        BorderCounts counts = count_borders(fixture);
        cr_expect_gt(counts.sides, shorter + shorter / 100, "wander %d", wander);
        cr_expect_lt(counts.knobs, counts.sides / 500, "wander %d", wander);
        shorter = counts.sides;
    }
}

Test(calm, sizes_vary_but_none_is_tiny_among_bays_and_crowded_towns) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        uint64_t state = seed;
        MapFixture *fixture = plain();
        for (int32_t x = 20; x < 300; x += 12 + (int32_t)test_random(&state, 30)) {
            map_fixture_paint(fixture, OCEAN,
                              (Box){x, 0, x + 3, 20 + (int32_t)test_random(&state, 70)});
        }
        Text towns = {.arena = test_arena()};
        text_add(&towns, "name,rank,x,y\n");
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t x = 150 + 9 * (i % 2) + test_random(&state, 6);
            text_addf(&towns, "Town %u,1,%u,%u\n", i, x,
                      130 + 9 * (i / 2) + test_random(&state, 6));
        }
        test_write_text("towns.csv", towns.bytes);
        map_fixture_set(fixture,
                        "\"locations\": {\"land\": 120}, \"seed\": %d, \"names\": {\"csv\": "
                        "\"towns.csv\", \"important\": true}",
                        (int)seed);
        map_fixture_build_once(fixture);
        int64_t median = size_at_percent(fixture, 0, 320, 50);
        cr_expect_gt(8 * size_at_percent(fixture, 0, 320, 0), median, "seed %d", (int)seed);
        cr_expect_gt(2 * size_at_percent(fixture, 0, 320, 90),
                     3 * size_at_percent(fixture, 0, 320, 10), "seed %d", (int)seed);
    }
}

Test(calm, sizes_follow_the_density_in_one_piece_and_across_small_ones) {
    for (int is_divided = 0; is_divided <= 1; is_divided++) {
        MapFixture *fixture = plain();
        for (int32_t i = 0; is_divided && i < 60; i++) {
            const char *name = string_format(test_arena(), "Shire %d", i);
            Point corner = {10 + i % 10 * 30, 10 + i / 10 * 30};
            map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = name}),
                              (Box){corner.x, corner.y, corner.x + 30, corner.y + 30});
        }
        map_fixture_shade(fixture, 40, (Box){0, 0, 160, 200});
        map_fixture_shade(fixture, 240, (Box){160, 0, 320, 200});
        map_fixture_set(fixture, "\"locations\": {\"land\": 420}");
        map_fixture_build_once(fixture);
        double ratio = (double)size_at_percent(fixture, 0, 150, 50) /
                       (double)size_at_percent(fixture, 170, 320, 50);
        cr_expect_float_eq(ratio, 6, 0.9, "%f", ratio);
    }
}
