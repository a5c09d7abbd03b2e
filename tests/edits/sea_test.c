// The ring of coastal sea locations, and counts for named waters.
#include "map_fixture.h"

#include "base/sort.h"
#include "model/adjacency.h"

SUITE(sea);

enum { ISLAND = 1, GULF, MERE };

// An island in the Ocean, with the Gulf cut into its east side and the lake Mere in its west.
static MapFixture *island(void) {
    MapFixture *fixture = map_fixture_create(400, 300);
    map_fixture_add(fixture, (Row){KIND_LAND, "Isle", .region = "Realm"});
    map_fixture_add(fixture, (Row){KIND_SEA, "Great Gulf", .region = "Inner Waters"});
    map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Mere"});
    map_fixture_paint(fixture, ISLAND, (Box){110, 90, 290, 210});
    map_fixture_paint(fixture, GULF, (Box){210, 135, 290, 165});
    map_fixture_paint(fixture, MERE, (Box){130, 130, 170, 170});
    return fixture;
}

static const Changes *build_with(MapFixture *fixture, const char *more) {
    map_fixture_set(fixture, "\"locations\": {\"land\": 20, \"sea\": 120}%s", more);
    return map_fixture_build(fixture);
}

typedef struct {
    uint64_t medians[2]; // of the pixels of open locations, and of coastal ones
} SeaSizes;

static SeaSizes measure(const MapFixture *fixture) {
    const Atlas *atlas = &fixture->built.atlas;
    const AtlasPlace *places = atlas->places[LEVEL_LOCATION];
    VEC(uint64_t) sizes[2] = {0};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        bool is_coastal = false;
        FOR_LINKS (link, atlas->neighbors, i) {
            is_coastal |= places[link->to].kind == KIND_LAND;
        }
        if (places[i].kind == KIND_SEA) {
            PUSH(test_arena(), sizes[is_coastal], (uint64_t)places[i].pixels);
        }
    }
    SeaSizes found = {0};
    for (int i = 0; i < 2; i++) {
        const uint32_t *order = sort_by_key(test_arena(), sizes[i].items, sizes[i].count);
        found.medians[i] = sizes[i].count ? sizes[i].items[order[sizes[i].count / 2]] : 0;
    }
    return found;
}

static double ratio_of(const MapFixture *fixture) {
    SeaSizes sizes = measure(fixture);
    return (double)sizes.medians[false] / (double)sizes.medians[true];
}

Test(sea, open_locations_are_as_many_times_larger_as_asked) {
    static const int RATIOS[] = {1, 2, 5, 12};
    for (size_t i = 0; i < COUNT_OF(RATIOS); i++) {
        MapFixture *fixture = island();
        map_fixture_forget(fixture);
        fixture->wrap = i % 2;
        build_with(fixture,
                   RATIOS[i] == 5
                       ? ""
                       : string_format(test_arena(), ", \"sea\": {\"coast\": %d}", RATIOS[i]));
        cr_expect_float_eq(ratio_of(fixture) / RATIOS[i], 1, 0.25, "%f for %d", ratio_of(fixture),
                           RATIOS[i]);
        cr_expect_eq(map_fixture_count(fixture, KIND_SEA, NULL), 120);
    }
}

Test(sea, coastal_locations_make_a_band_of_even_width) {
    MapFixture *fixture = island();
    build_with(fixture, "");
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int32_t x = 130; x < 270; x++) {
        int32_t y = 89;
        while (map_fixture_at(fixture, LEVEL_LOCATION, x, y)->pixels < 700) {
            y--;
        }
        least = MIN(least, 89 - y);
        most = MAX(most, 89 - y);
    }
    cr_expect(least >= 8 && most <= least + 1, "from %d to %d", least, most);
}

Test(sea, a_gulf_has_smaller_locations_than_an_open_coast) {
    MapFixture *fixture = island();
    build_with(fixture, "");
    int64_t mean = 80 * 30 / map_fixture_count(fixture, KIND_SEA, "great_gulf");
    cr_expect_lt(mean, (int64_t)measure(fixture).medians[true] * 4 / 5);
}

Test(sea, another_ratio_moves_locations_and_keeps_their_number) {
    static const char *const STEPS[][2] = {{"1", "8"}, {"8", "1"}, {"3", "9"}};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        MapFixture *fixture = island();
        map_fixture_forget(fixture);
        build_with(fixture, string_format(test_arena(), ", \"sea\": {\"coast\": %s}", STEPS[i][0]));
        double before = ratio_of(fixture);
        const Changes *changes = build_with(
            fixture, string_format(test_arena(), ", \"sea\": {\"coast\": %s}", STEPS[i][1]));
        double gain = i == 1 ? before / ratio_of(fixture) : ratio_of(fixture) / before;
        cr_expect_gt(gain, 1.5, "step %zu: %f", i, gain);
        cr_expect_eq(map_fixture_count(fixture, KIND_SEA, NULL), 120);
        cr_expect_lt(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 60);
        FOR_EACH (change, changes->lists[CHANGE_RETIRED]) {
            cr_expect_eq(change->before->facts.kind, KIND_SEA);
        }
    }
}

Test(sea, stating_the_usual_ratio_or_nearly_that_changes_no_key) {
    MapFixture *fixture = island();
    build_with(fixture, "");
    for (int i = 0; i < 2; i++) {
        const Changes *changes =
            build_with(fixture, i ? ", \"sea\": {\"coast\": 5.2}" : ", \"sea\": {\"coast\": 5}");
        cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    }
}

Test(sea, the_first_rules_have_no_band_and_going_on_from_them_changes_no_location) {
    MapFixture *fixture = island();
    build_with(fixture, ", \"rules\": 1");
    cr_expect_lt(ratio_of(fixture), 3);
    const Changes *changes = build_with(fixture, ", \"rules\": 2");
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED), 0);
    cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 0);
}

Test(sea, a_redraw_makes_the_band) {
    MapFixture *fixture = island();
    build_with(fixture, ", \"sea\": {\"coast\": 1}");
    build_with(fixture, ", \"sea\": {\"coast\": 6}");
    PUSH(test_arena(), fixture->options.redraw, "area/ocean");
    fixture->options.max_retired = 120;
    map_fixture_build(fixture);
    cr_expect_float_eq(ratio_of(fixture), 6, 1.5, "%f", ratio_of(fixture));
}

Test(sea, targets_for_seas_and_lakes_come_out_of_the_count_and_are_reported) {
    MapFixture *fixture = island();
    build_with(fixture, ", \"targets\": {\"area/great_gulf\": 14, \"area/mere\": 3}");
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, "great_gulf"), 14);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAKE, "mere"), 3);
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, NULL), 120);
    cr_assert_eq(fixture->built.goals.count, 4);
    FOR_EACH (goal, fixture->built.goals) {
        cr_expect_eq(goal->actual, goal->wanted, "%s", goal->subject);
    }
    build_with(fixture, ", \"targets\": {\"area/great_gulf\": 9, \"area/mere\": 5}");
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, "great_gulf"), 9);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAKE, "mere"), 5);
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, "ocean"), 106);
}

Test(sea, a_region_of_water_takes_a_target) {
    MapFixture *fixture = island();
    build_with(fixture, ", \"targets\": {\"region/inner_waters\": 11}");
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, "great_gulf"), 11);
}

Test(sea, a_target_follows_the_key_of_a_renamed_sea) {
    MapFixture *fixture = island();
    build_with(fixture, ", \"targets\": {\"area/great_gulf\": 14}");
    fixture->rows.items[GULF].area = "Bight";
    build_with(fixture, ", \"targets\": {\"area/great_gulf\": 16}");
    cr_expect_eq(map_fixture_count(fixture, KIND_SEA, "great_gulf"), 16);
    map_fixture_set(fixture, "\"targets\": {\"area/great_gulf\": 16, \"area/bight\": 3}");
    expect_contains(map_fixture_refuse(fixture, "bad-target")->message, "both mean \"Bight\"");
}

Test(sea, of_namesakes_the_largest_has_the_slug_and_the_other_its_own_key) {
    MapFixture *fixture = island();
    uint32_t twin = map_fixture_add(fixture, (Row){KIND_LAKE, .area = "Mere"});
    map_fixture_paint(fixture, twin, (Box){120, 100, 150, 115});
    build_with(fixture, ", \"targets\": {\"area/mere\": 4}");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_AREA, 150, 150)->key, "mere");
    const char *key = map_fixture_at(fixture, LEVEL_AREA, 130, 105)->key;
    build_with(fixture, string_format(test_arena(),
                                      ", \"targets\": {\"area/mere\": 4, \"area/%s\": 6}", key));
    cr_expect_eq(map_fixture_count(fixture, KIND_LAKE, "mere"), 4);
    cr_expect_eq(map_fixture_count(fixture, KIND_LAKE, NULL), 10);
}

Test(sea, a_misspelled_sea_is_told_its_key) {
    MapFixture *fixture = island();
    map_fixture_set(fixture, "\"targets\": {\"area/great_golf\": 3}");
    expect_contains(map_fixture_refuse(fixture, "unknown-target")->hint, "great_gulf");
}
