// Long random series of edits. map_fixture_build() checks the invariants after each.
#include "agreement.h"
#include "map_fixture.h"

#include <stdlib.h>

SUITE(series);

enum { EDITS = 50, WIDTH = 96, HEIGHT = 64 };

typedef struct {
    MapFixture *fixture;
    uint64_t state;
    uint32_t land, province_size, names;
} Series;

static int32_t roll(Series *series, int32_t limit) {
    return (int32_t)test_random(&series->state, (uint32_t)limit);
}

static Box any_box(Series *series) {
    int32_t most = roll(series, 3) ? 30 : 5;
    Point corner = {roll(series, WIDTH + 8) - 8, roll(series, HEIGHT + 8) - 8};
    int32_t width = 1 + roll(series, most);
    return (Box){corner.x, corner.y, corner.x + width, corner.y + 1 + roll(series, most)};
}

// Names are never used twice, since a retired one is an error.
static const char *any_name(Series *series) {
    return roll(series, 3) ? string_format(test_arena(), "Place %u", series->names++) : NULL;
}

static uint32_t any_row(Series *series) {
    return (uint32_t)roll(series, (int32_t)series->fixture->rows.count);
}

static void add_row(Series *series) {
    Row row = {.kind = roll(series, 2) ? KIND_LAND : (Kind)roll(series, KIND_COUNT)};
    row.area = any_name(series);
    row.region =
        roll(series, 2) ? series->fixture->rows.items[any_row(series)].region : any_name(series);
    map_fixture_paint(series->fixture, map_fixture_add(series->fixture, row), any_box(series));
}

static void redraw_any(Series *series) {
    Level level = (Level)roll(series, LEVEL_SUBCONTINENT);
    int32_t x = roll(series, WIDTH);
    const AtlasPlace *place = map_fixture_at(series->fixture, level, x, roll(series, HEIGHT));
    PUSH(test_arena(), series->fixture->options.redraw,
         string_format(test_arena(), "%s/%s", LEVEL_NAMES[level], place->key));
}

// Returns whether the designer has asked for keys to retire.
static bool edit(Series *series) {
    MapFixture *fixture = series->fixture;
    uint32_t row = any_row(series);
    uint32_t grey = (uint32_t)roll(series, 256);
    switch (roll(series, 14)) {
    case 0:
        series->land = 5 + grey / 2;
        return true;
    case 1:
        map_fixture_shade(fixture, grey, any_box(series));
        return true;
    case 2:
        redraw_any(series);
        return true;
    case 3:
        fixture->rows.items[row].area = any_name(series);
        return false;
    case 4:
        fixture->rows.items[row].region = any_name(series);
        return false;
    case 5:
        series->province_size = 1 + grey % 6;
        fixture->reverse_legend ^= true;
        return false;
    case 6:
    case 7:
        add_row(series);
        return false;
    default:
        map_fixture_paint(fixture, row, any_box(series));
        return false;
    }
}

// The second rule: unless the designer asks, a location retires only if its center is touched.
static void expect_no_idle_retirement(const Changes *changes) {
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
        cr_assert(record->level != LEVEL_LOCATION ||
                      string_equal(record->facts.reason, "painted over"),
                  "%s is %s", record->key, record->facts.reason);
    }
}

static void run_series(uint64_t seed) {
    Series series = {map_fixture_create(WIDTH, HEIGHT), seed, .land = 60, .province_size = 4};
    MapFixture *fixture = series.fixture;
    fixture->wrap = seed % 2;
    for (int i = 0; i < 12; i++) {
        add_row(&series);
    }
    for (int i = 0; i <= EDITS; i++) {
        bool asked = i > 0 && edit(&series);
        fixture->settings = string_format(
            test_arena(),
            "\"seed\": %d, \"province_size\": %u, \"locations\": {\"land\": %u, \"sea\": 25}", i,
            series.province_size, series.land);
        fixture->options.retire_names = true;
        fixture->options.max_retired = WIDTH * HEIGHT;
        const Changes *changes = map_fixture_build(fixture);
        if (i > 0) {
            expect_diff_agrees("old.jsonl", "keys.jsonl", "old.json", "build/hierarchy.json");
        }
        test_write("old.jsonl", test_read(test_path("keys.jsonl")));
        test_write("old.json", test_read(test_path("build/hierarchy.json")));
        if (!asked) {
            expect_no_idle_retirement(changes);
        }
    }
}

// MAPC_SERIES=N tries other series than the usual ones.
static uint64_t first_seed(void) {
    const char *text = getenv("MAPC_SERIES");
    return text ? 4 * strtoull(text, NULL, 10) : 0;
}

Test(series, first) {
    run_series(first_seed());
}

Test(series, second) {
    run_series(first_seed() + 1);
}

Test(series, third) {
    run_series(first_seed() + 2);
}

Test(series, fourth) {
    run_series(first_seed() + 3);
}
