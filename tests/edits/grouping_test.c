// Under rules 2: provinces that hang together, and the parents of lakes.
#include "random_map.h"

#include "base/sort.h"
#include "model/adjacency.h"

SUITE(grouping);

enum { WIDTH = 200, HEIGHT = 100, HOME = 1, SERIES = 11 };

// Locations are 10 pixels wide, so straits reach over 5.
static MapFixture *mainland(int rules) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_add(fixture, (Row){KIND_LAND, "Home", .region = "Realm"});
    map_fixture_paint(fixture, HOME, (Box){10, 10, 70, 60});
    map_fixture_set(fixture, "\"locations\": {\"land\": 31, \"sea\": 8}, \"rules\": %d", rules);
    return fixture;
}

static const AtlasPlace *province_at(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_PROVINCE, x, y);
}

Test(grouping, an_island_shares_a_province_with_the_mainland_only_by_a_strait) {
    for (int32_t gap = 3; gap <= 12; gap += 9) {
        MapFixture *fixture = mainland(2);
        map_fixture_paint(fixture, HOME, (Box){70 + gap, 30, 78 + gap, 38});
        map_fixture_build(fixture);
        cr_expect_eq(fixture->built.geography->straits.count > 0, gap == 3);
        cr_expect_eq(province_at(fixture, 72 + gap, 32)->pixels > 64, gap == 3);
        map_fixture_forget(fixture);
    }
}

Test(grouping, islands_share_a_province_only_with_those_nearby) {
    MapFixture *fixture = mainland(2);
    map_fixture_paint(fixture, HOME, (Box){90, 30, 96, 36});
    map_fixture_paint(fixture, HOME, (Box){110, 30, 116, 36});
    map_fixture_paint(fixture, HOME, (Box){180, 30, 186, 36});
    map_fixture_build(fixture);
    cr_expect_eq(province_at(fixture, 92, 32), province_at(fixture, 112, 32));
    cr_expect_eq(province_at(fixture, 92, 32)->pixels, 72);
    cr_expect_eq(province_at(fixture, 182, 32)->pixels, 36);
}

Test(grouping, an_exclave_is_a_province_of_its_own) {
    MapFixture *fixture = mainland(2);
    uint32_t other = map_fixture_add(fixture, (Row){KIND_LAND, "Other", .region = "Realm"});
    map_fixture_paint(fixture, other, (Box){50, 10, 70, 60});
    map_fixture_paint(fixture, HOME, (Box){55, 30, 63, 38});
    map_fixture_build(fixture);
    cr_expect_eq(province_at(fixture, 57, 32)->pixels, 64);
}

Test(grouping, an_island_leaves_when_an_edit_takes_its_strait) {
    MapFixture *fixture = mainland(2);
    map_fixture_paint(fixture, HOME, (Box){73, 30, 87, 36});
    map_fixture_build(fixture);
    const AtlasPlace *shared = province_at(fixture, 84, 32);
    cr_assert_gt(shared->pixels, 84);
    map_fixture_paint(fixture, OCEAN, (Box){73, 30, 78, 36});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(province_at(fixture, 84, 32)->pixels, 54);
    cr_expect_eq(map_fixture_find(fixture, LEVEL_PROVINCE, shared->key)->pixels,
                 shared->pixels - 84);
    cr_expect_eq(changes->lists[CHANGE_REPARENTED].count, 1);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count, 0);
}

Test(grouping, a_shorter_reach_of_straits_parts_no_untouched_province) {
    MapFixture *fixture = mainland(2);
    map_fixture_paint(fixture, HOME, (Box){73, 30, 81, 38});
    map_fixture_build(fixture);
    map_fixture_set(fixture, "%s, \"straits\": {\"reach\": 0}", fixture->settings);
    cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_REPARENTED].count, 0);
}

// In rows of 25.
static void add_lakes(MapFixture *fixture, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const char *name = string_format(test_arena(), "Lake %u", fixture->rows.count);
        Point at = {12 + 7 * (i % 25), 12 + 7 * (i / 25)};
        map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAKE, .area = name}),
                          (Box){at.x, at.y, at.x + 4, at.y + 4});
    }
}

static uint32_t lake_subcontinents(const MapFixture *fixture) {
    const Atlas *atlas = &fixture->built.atlas;
    uint32_t count = 0;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_SUBCONTINENT]; i++) {
        count += atlas->places[LEVEL_SUBCONTINENT][i].kind == KIND_LAKE;
    }
    return count;
}

Test(grouping, asking_for_the_rules_regroups_islands_and_lakes_and_keeps_locations) {
    MapFixture *fixture = mainland(1);
    map_fixture_paint(fixture, HOME, (Box){10, 10, 190, 70});
    map_fixture_paint(fixture, HOME, (Box){100, 88, 106, 94});
    add_lakes(fixture, 200);
    map_fixture_build(fixture);
    cr_assert(lake_subcontinents(fixture) > 1 && province_at(fixture, 102, 90)->pixels > 36);
    map_fixture_set(fixture, "\"locations\": {\"land\": 31, \"sea\": 8}, \"rules\": 2");
    const Changes *changes = map_fixture_build(fixture);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 0);
    cr_expect_eq(lake_subcontinents(fixture), 1);
    cr_expect_eq(province_at(fixture, 102, 90)->pixels, 36);
}

Test(grouping, lakes_keep_to_their_land_region_and_to_one_subcontinent) {
    MapFixture *fixture = mainland(2);
    uint32_t other = map_fixture_add(fixture, (Row){KIND_LAND, "Other", .region = "Abroad"});
    map_fixture_paint(fixture, HOME, (Box){10, 10, 190, 90});
    map_fixture_paint(fixture, other, (Box){101, 10, 190, 90});
    add_lakes(fixture, 200);
    map_fixture_build(fixture);
    cr_expect_eq(lake_subcontinents(fixture), 1);
    for (int32_t i = 0; i < 200; i++) {
        Point at = {13 + 7 * (i % 25), 13 + 7 * (i / 25)};
        Point center = map_fixture_at(fixture, LEVEL_REGION, at.x, at.y)->center;
        cr_expect_eq(center.x > 101, at.x > 101);
        cr_expect_leq(canvas_distance2(fixture->built.atlas.owners.canvas, at, center), 40 * 40);
    }
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Tarn"}),
                      (Box){180, 80, 185, 85});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_SUBCONTINENT, CHANGE_NEW), 0);
}

static bool has_changed(const MapFixture *fixture, const AtlasPlace *location) {
    const Atlas *before = &fixture->previous;
    uint32_t old = atlas_find(before, LEVEL_LOCATION, location->key);
    return old == NONE || before->places[LEVEL_LOCATION][old].pixels != location->pixels;
}

// Of every province that is new, or has a location that has changed.
static void expect_joined_or_islands(const RandomMap *map) {
    const Atlas *atlas = &map->fixture->built.atlas;
    const AtlasPlace *places = atlas->places[LEVEL_LOCATION];
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *parts = sets_create(test_arena(), count);
    uint32_t *masses = sets_create(test_arena(), count);
    for (uint32_t i = 0; i < count; i++) {
        FOR_LINKS (link, atlas->neighbors, i) {
            sets_join(parts, i, places[i].parent == places[link->to].parent ? link->to : i);
            sets_join(masses, i, kinds_alike(places[i].kind, places[link->to].kind) ? link->to : i);
        }
    }
    FOR_EACH (strait, map->fixture->built.geography->straits) {
        if (places[strait->from].parent == places[strait->to].parent) {
            sets_join(parts, strait->from, strait->to);
        }
    }
    uint32_t *mass_size = NEW(test_arena(), uint32_t, count);
    uint32_t *part_count = NEW(test_arena(), uint32_t, count);
    bool *is_changed = NEW(test_arena(), bool, count);
    for (uint32_t i = 0; i < count; i++) {
        mass_size[sets_find(masses, i)]++;
        part_count[places[i].parent] += sets_find(parts, i) == i;
        is_changed[places[i].parent] |= has_changed(map->fixture, &places[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        bool is_island = kind_is_ground(places[i].kind) &&
                         mass_size[sets_find(masses, i)] <= 2 * map->province_size;
        cr_assert(part_count[places[i].parent] == 1 || is_island || !is_changed[places[i].parent],
                  "the province of %s is in several parts", places[i].key);
    }
}

Test(grouping, provinces_stay_joined_through_a_random_series) {
    for (uint64_t seed = 1; seed <= SERIES; seed++) {
        RandomMap *map = random_map_create(seed);
        map->fixture->options.without_outlines = seed % 4 == 3;
        for (uint32_t step = 0; step < 20; step++) {
            RandomMap *next = random_map_copy(map);
            if (step) {
                random_map_edit(next, 1000 * seed + step);
            }
            next->override = NULL; // it may move a location anywhere
            random_map_prepare(next);
            map_fixture_set(next->fixture, "%s, \"rules\": 2", next->fixture->settings);
            if (!step || !map_fixture_is_refused(next->fixture)) {
                map_fixture_build(next->fixture);
                expect_joined_or_islands(next);
                map = next;
            }
        }
        map_fixture_forget(map->fixture);
    }
}
