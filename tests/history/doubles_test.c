// Two sides that make locations for the same ground or count end up with one set of them.
#include "ledger/ledger_fixture.h"
#include "ledger/merge.h"
#include "team.h"

#include <stdio.h>

SUITE(doubles);

// An edit of one side. The merged sources have those of both, theirs last.
typedef void SideEdit(MapFixture *fixture, Side side, bool again);

typedef struct {
    Slice ledger;
    uint32_t land;
} Built;

static Built build(MapFixture *fixture, Slice ledger) {
    test_write("keys.jsonl", ledger);
    remove(test_path("build/map.pack"));
    fixture->options.max_retired = INT32_MAX;
    team_build(fixture);
    return (Built){team_read("keys.jsonl"), map_fixture_count(fixture, KIND_LAND, NULL)};
}

static void reset(MapFixture *fixture) {
    Box all = {0, 0, fixture->width, fixture->height};
    map_fixture_paint(fixture, OCEAN, all);
    map_fixture_shade(fixture, 100, all);
    map_fixture_paint(fixture, WEST, (Box){10, 10, 60, 90});
    map_fixture_paint(fixture, EAST, (Box){60, 10, 110, 90});
    fixture->settings = "\"locations\": {\"land\": 80, \"sea\": 20}";
}

// `upgrades` has a bit for each side that has outlines. Returns how many locations yielded.
static uint32_t merge_edits(MapFixture *fixture, SideEdit *edit, uint32_t upgrades, Side trunk,
                            Built sides[SIDE_COUNT], Built *result) {
    reset(fixture);
    fixture->options.without_outlines = upgrades != 3;
    Slice base = build(fixture, ledger_fixture_empty()).ledger;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        reset(fixture);
        fixture->options.upgrade = upgrades >> side & 1;
        Slice start = build(fixture, base).ledger;
        edit(fixture, side, false);
        sides[side] = build(fixture, start);
    }
    MergeTerms terms = {.trunk = ledger_fixture_read(sides[trunk].ledger)};
    Merged merged;
    cr_assert(merge_histories(test_arena(), ledger_fixture_history(sides[SIDE_OURS].ledger),
                              ledger_fixture_history(sides[SIDE_THEIRS].ledger), &terms, &merged,
                              test_diags()));
    FOR_EACH (ruling, merged.rulings[RULING_DOUBLED]) {
        const Record *record = record_find(merged.ledger, ruling->level, ruling->key);
        cr_assert(ruling->side != trunk && record_is_retired(record));
        cr_assert_not_null(record_last_heir(merged.ledger, record), "%s has no heir", record->key);
    }
    reset(fixture);
    edit(fixture, SIDE_OURS, true);
    edit(fixture, SIDE_THEIRS, true);
    *result = build(fixture, merged.text);
    return merged.rulings[RULING_DOUBLED].count;
}

// Tries each side as the trunk, with outlines on no side, on one and on both.
static void expect_one_set(SideEdit *edit) {
    MapFixture *fixture = map_fixture_of_two_areas();
    for (uint32_t way = 0; way < 4 * SIDE_COUNT; way++) {
        Side trunk = (Side)(way % SIDE_COUNT);
        Built sides[SIDE_COUNT];
        Built merged;
        cr_assert_gt(merge_edits(fixture, edit, way / SIDE_COUNT, trunk, sides, &merged), 0);
        uint32_t most = MAX(sides[SIDE_OURS].land, sides[SIDE_THEIRS].land);
        uint32_t least = MIN(sides[SIDE_OURS].land, sides[SIDE_THEIRS].land);
        cr_expect(merged.land <= most + 3 && merged.land + 3 >= least,
                  "way %u: %u and %u locations became %u", way, sides[SIDE_OURS].land,
                  sides[SIDE_THEIRS].land, merged.land);
        const Ledger *published = ledger_fixture_read(sides[trunk].ledger);
        uint32_t last = ledger_history(published)->revisions.count - 1;
        FOR_RECORDS (record, published) {
            if (record->born == last && record_is_live_location(record)) {
                cr_expect(map_fixture_find(fixture, LEVEL_LOCATION, record->key),
                          "way %u: %s was published", way, record->key);
            }
        }
    }
}

static void redraw(MapFixture *fixture, Side side, bool again) {
    map_fixture_paint(fixture, EAST, (Box){60, 10, side == SIDE_OURS ? 110 : 114, 90});
    if (!again) {
        PUSH(test_arena(), fixture->options.redraw, "area/east");
    }
}

Test(doubles, both_redraw_an_area) {
    expect_one_set(redraw);
}

static void raise_count(MapFixture *fixture, Side side, bool again) {
    map_fixture_set(fixture, "\"seed\": %d, \"locations\": {\"land\": 110, \"sea\": 20}",
                    again ? 0 : 1 + side);
    map_fixture_paint(fixture, WEST, (Box){10, 10, 60, side == SIDE_OURS ? 90 : 93});
}

Test(doubles, both_raise_the_count) {
    expect_one_set(raise_count);
}

static void set_target(MapFixture *fixture, Side side, bool again) {
    map_fixture_set(fixture,
                    "\"seed\": %d, \"locations\": {\"land\": 80, \"sea\": 20},\n"
                    "\"targets\": {\"area/east\": 60}",
                    again ? 0 : 1 + side);
    map_fixture_paint(fixture, EAST, (Box){60, 10, 110, side == SIDE_OURS ? 90 : 93});
}

Test(doubles, both_set_a_target) {
    expect_one_set(set_target);
}

static void raise_density(MapFixture *fixture, Side side, bool again) {
    map_fixture_set(fixture, "\"seed\": %d, \"locations\": {\"land\": 80, \"sea\": 20}",
                    again ? 0 : 1 + side);
    // A location is cut alike on both sides, unless its ground differs.
    map_fixture_paint(fixture, EAST, (Box){60, 10, side == SIDE_OURS ? 110 : 113, 90});
    map_fixture_shade(fixture, side == SIDE_OURS ? 170 : 184,
                      (Box){side == SIDE_OURS ? 60 : 63, 0, 160, 100});
}

Test(doubles, both_raise_the_density) {
    expect_one_set(raise_density);
}

static void add_island(MapFixture *fixture, Side side, bool again) {
    (void)again;
    map_fixture_paint(fixture, EAST,
                      side == SIDE_OURS ? (Box){120, 20, 152, 70} : (Box){121, 22, 153, 71});
}

Test(doubles, both_add_nearly_the_same_island) {
    expect_one_set(add_island);
}

static void add_own_island(MapFixture *fixture, Side side, bool again) {
    (void)again;
    map_fixture_paint(fixture, EAST,
                      side == SIDE_OURS ? (Box){120, 20, 152, 44} : (Box){120, 46, 152, 70});
}

Test(doubles, islands_side_by_side_keep_their_locations) {
    MapFixture *fixture = map_fixture_of_two_areas();
    for (uint32_t upgrades = 0; upgrades < 4; upgrades++) {
        Built sides[SIDE_COUNT];
        Built merged;
        merge_edits(fixture, add_own_island, upgrades, SIDE_OURS, sides, &merged);
        cr_expect_eq(merged.land, sides[SIDE_OURS].land + sides[SIDE_THEIRS].land - 80);
        cr_expect_eq(count_of(&fixture->built.changes, LEVEL_LOCATION, CHANGE_NEW), 0);
    }
}
