// Three branches edit one map at random and merge each other at random, criss-cross included.
#include "ledger/ledger_fixture.h"
#include "ledger/merge.h"
#include "team.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(merge_series);

enum { BRANCHES = 3, STEPS = 40, WIDTH = 80, HEIGHT = 56, ROWS = 12 };

typedef struct {
    uint32_t paint[WIDTH * HEIGHT];
    uint32_t when[WIDTH * HEIGHT]; // the step that painted it: the later stroke wins a merge
    Slice ledger;
} Branch;

typedef struct {
    MapFixture *fixture;
    Branch branches[BRANCHES];
    uint64_t state;
    uint32_t step, joins;
} Series;

static int32_t roll(Series *series, int32_t limit) {
    return (int32_t)test_random(&series->state, (uint32_t)limit);
}

static void paint_stroke(Series *series, Branch *branch) {
    Point corner = {roll(series, WIDTH - 4), roll(series, HEIGHT - 4)};
    Point size = {3 + roll(series, 24), 3 + roll(series, 24)};
    uint32_t row = (uint32_t)roll(series, ROWS);
    for (int32_t y = corner.y; y < MIN(corner.y + size.y, HEIGHT); y++) {
        for (int32_t x = corner.x; x < MIN(corner.x + size.x, WIDTH); x++) {
            branch->paint[y * WIDTH + x] = row;
            branch->when[y * WIDTH + x] = series->step;
        }
    }
}

// Each branch meets a new count in its own way, at its next build.
static void ask_for_counts(Series *series) {
    int32_t land = 15 + roll(series, 40);
    series->fixture->settings = string_format(
        test_arena(),
        "\"seed\": %u, \"province_size\": %d, \"locations\": {\"land\": %d, \"sea\": 20}",
        series->step, 2 + roll(series, 4), land);
}

static void redraw_any(Series *series, const Branch *branch) {
    const Ledger *ledger = ledger_fixture_read(branch->ledger);
    const Record *record =
        ledger_record(ledger, (uint32_t)roll(series, (int32_t)ledger_record_count(ledger)));
    if (record_is_live(record)) {
        PUSH(test_arena(), series->fixture->options.redraw,
             string_format(test_arena(), "%s/%s", LEVEL_NAMES[record->level], record->key));
    }
}

static void build(Series *series, Branch *branch) {
    series->fixture->paint = branch->paint;
    series->fixture->options.max_retired = WIDTH * HEIGHT;
    test_write("keys.jsonl", branch->ledger);
    remove(test_path("build/map.pack")); // it may be that of a branch that is further on
    team_build(series->fixture);
    branch->ledger = team_read("keys.jsonl");
}

static void expect_kept(const Ledger *merged, Slice text, Side side, const Ledger *other) {
    const Ledger *ledger = ledger_fixture_read(text);
    cr_assert_eq(
        history_unshared(test_arena(), ledger_history(ledger), ledger_history(merged)).count, 0);
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *was = ledger_record(ledger, i);
        const Record *now = ledger_fixture_record(merged, was->level, was->key);
        const Record *rival = record_find(other, was->level, was->key);
        FactSet changed = facts_differing(&was->facts, &now->facts);
        FactSet contested = rival ? facts_differing(&was->facts, &rival->facts) : 0;
        // Only a clash with the other side changes anything, and ours keeps its numbers.
        FactSet fixed = (FACT(KIND) | FACT(CENTER) | FACT(NAME)) & ~contested;
        fixed |= side == SIDE_OURS ? (FACT(ID) | FACT(COLOR)) & ~contested : 0;
        bool retired = record_is_retired(was) || (rival && record_is_retired(rival));
        if (record_is_retired(now) != retired || changed & fixed) {
            cr_assert_fail("the merge spoiled %s of %s (%x)", was->key, SIDE_NAMES[side], changed);
        }
    }
}

static Merged merge_texts(Slice ours, Slice theirs, Side pick) {
    Picks picks = {0};
    PUSH(test_arena(), picks, (Pick){.side = pick});
    Merged merged;
    Diagnostics *diags = test_diags();
    merge_histories(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs),
                    picks, &merged, diags);
    test_expect_no_failure(diags);
    return merged;
}

static void merge(Series *series, Branch *ours, const Branch *theirs) {
    Merged merged = merge_texts(ours->ledger, theirs->ledger, (Side)roll(series, SIDE_COUNT));
    const Ledger *ledger = ledger_fixture_read(merged.text);
    cr_assert(begins_with(merged.text, ours->ledger));
    expect_kept(ledger, ours->ledger, SIDE_OURS, ledger_fixture_read(theirs->ledger));
    expect_kept(ledger, theirs->ledger, SIDE_THEIRS, ledger_fixture_read(ours->ledger));
    cr_assert(same_bytes(merge_texts(merged.text, theirs->ledger, SIDE_OURS).text, merged.text));
    cr_assert_eq(merge_texts(theirs->ledger, merged.text, SIDE_OURS).joins, 0);
    series->joins += merged.joins;
    ours->ledger = merged.text;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ours->paint[i] = theirs->when[i] > ours->when[i] ? theirs->paint[i] : ours->paint[i];
        ours->when[i] = MAX(ours->when[i], theirs->when[i]);
    }
}

static MapFixture *make_studio(bool wrap) {
    static const Row LEGEND[ROWS - 1] = {
        {KIND_LAND, "Alba", .region = "North"},
        {KIND_LAND, "Bria", .region = "North"},
        {KIND_LAND, "Cora", .region = "South"},
        {KIND_LAND, .area = "Dara"},
        {KIND_LAND, "Elba", .region = "Isles"},
        {KIND_IMPASSABLE, "Alba", .region = "North"},
        {KIND_LAKE, .area = "Mere"},
        {KIND_SEA, .area = "Gulf"},
        {.kind = KIND_LAND},
        {.kind = KIND_LAKE},
        {.kind = KIND_SEA},
    };
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    for (size_t i = 0; i < COUNT_OF(LEGEND); i++) {
        map_fixture_add(fixture, LEGEND[i]);
    }
    fixture->wrap = wrap;
    return fixture;
}

// MAPC_SERIES=N tries other series than the usual ones.
static void run_series(uint64_t nth) {
    const char *offset = getenv("MAPC_SERIES");
    Series *series = NEW(test_arena(), Series, 1);
    Branch *branches = series->branches;
    series->state = nth + (offset ? 4 * strtoull(offset, NULL, 10) : 0);
    series->fixture = make_studio(nth % 2);
    ask_for_counts(series);
    branches[0].ledger = ledger_fixture_empty();
    for (int i = 0; i < 10; i++) {
        paint_stroke(series, &branches[0]);
    }
    build(series, &branches[0]);
    branches[1] = branches[2] = branches[0];
    for (series->step = 1; series->step <= STEPS; series->step++) {
        int32_t one = roll(series, BRANCHES);
        Branch *other = &branches[(one + 1 + roll(series, BRANCHES - 1)) % BRANCHES];
        int32_t action = roll(series, 10);
        Branch before = branches[one];
        if (action == 0) {
            ask_for_counts(series);
        } else if (action == 1) {
            redraw_any(series, &branches[one]);
        } else if (action < 6) {
            paint_stroke(series, &branches[one]);
        } else {
            merge(series, &branches[one], other);
        }
        if (action == 9) {
            merge(series, other, &before);
        }
        build(series, &branches[one]);
    }
    cr_assert_gt(series->joins, 2);
}

Test(merge_series, first) {
    run_series(0);
}

Test(merge_series, second) {
    run_series(1);
}

Test(merge_series, third) {
    run_series(2);
}

Test(merge_series, fourth) {
    run_series(3);
}
