// Random edits, merges and fixes, with tables on two levels.
#include "table_fixture.h"

#include "edits/random_map.h"
#include "os/file.h"
#include "project/data/data_job.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(series);

enum { STEPS = 20, SERIES_PER_TEST = 3, LEVELS = LEVEL_PROVINCE + 1 };

// The atlas has them by name.
enum { CULTURE_AT, GOLD_AT, PEOPLE_AT };

static const char *const TABLES[LEVELS] = {"locations.csv", "provinces.csv"};

#define COLUMNS \
    "'columns': {" CULTURE ", 'gold': {'type': 'decimal', 'carry': 'share'}, " PEOPLE "}"

typedef struct {
    RandomMap *map;
    uint64_t seed, state;
    int64_t totals[LEVELS][2]; // of gold in millionths, and of people
    bool has_data;
} DataSeries;

static BuildResult build(const DataSeries *series, RandomMap *map, bool dry_run) {
    MapFixture *fixture = map->fixture;
    random_map_prepare(map);
    if (series->has_data) {
        map_fixture_set(fixture, "%s, %s", fixture->settings,
                        with_double_quotes("'data': [{'csv': 'locations.csv', " COLUMNS
                                           "}, {'csv': "
                                           "'provinces.csv', 'level': 'province', " COLUMNS "}]"));
    }
    map_fixture_save(fixture);
    (void)remove(test_path("build/map.pack"));
    (void)remove(test_path("build/hierarchy.json"));
    BuildOptions options = fixture->options;
    fixture->options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 1;
    options.dry_run = dry_run;
    Diagnostics *diags = test_diags();
    BuildResult result = build_run(test_arena(), &options, diags);
    cr_assert(!diag_find(diags, DIAG_BAD_CELL) && !diag_find(diags, DIAG_BAD_DATA));
    fixture->built = result.written ? result : fixture->built;
    return result;
}

static DataResult run_data(bool fix) {
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    DataResult result;
    Diagnostics *diags = test_diags();
    data_run(test_arena(), &options, fix ? DATA_FIX : DATA_LIST, &result, diags);
    test_expect_no_failure(diags);
    return result;
}

static int64_t total_of(const DataTable *table, uint32_t column) {
    int64_t total = 0;
    for (uint32_t row = 0; row < table->rows.count; row++) {
        total += table->columns.items[column].cells.values[row].number;
    }
    return total;
}

// A sparse table has rows for a third of the places.
static void start_tables(DataSeries *series, bool is_sparse) {
    const Atlas *atlas = &series->map->fixture->built.atlas;
    for (Level level = 0; level < (Level)LEVELS; level++) {
        Text text = {.arena = test_arena()};
        text_add(&text, "key;culture;gold;people\n");
        for (uint32_t i = atlas->counts[level]; i--;) {
            int64_t cents = test_random(&series->state, 100000);
            int64_t people = (int64_t)test_random(&series->state, 1000000) - 1000;
            if (!is_sparse || i % 3 == 0) {
                text_addf(&text, "%s;c%u;%d,%02d;%d\n", atlas->places[level][i].key, i,
                          (int)(cents / 100), (int)(cents % 100), (int)people);
                series->totals[level][0] += 10000 * cents;
                series->totals[level][1] += people;
            }
        }
        test_write(TABLES[level], text_slice(&text));
    }
    series->has_data = true;
}

static void expect_same_data(const Atlas *a, const Atlas *b) {
    for (uint32_t i = 0; i < 3 * LEVELS; i++) {
        const DataColumn *one = &a->data[i / 3].items[i % 3];
        const DataColumn *other = &b->data[i / 3].items[i % 3];
        cr_assert_eq(one->decimals, other->decimals);
        for (uint32_t place = 0; place < a->counts[i / 3]; place++) {
            DataValue was = one->values[place];
            DataValue is = other->values[place];
            cr_assert(was.is_set == is.is_set && was.number == is.number &&
                          string_equal(was.text, is.text),
                      "%s of %s", one->name, a->places[i / 3][place].key);
        }
    }
}

static void reverse_rows(const char *name) {
    Slice rest = test_read(test_path(name));
    Slice line;
    slice_next_line(&rest, &line);
    const char *rows = "";
    for (Slice row; slice_next_line(&rest, &row);) {
        rows = string_format(test_arena(), "%.*s\n%s", (int)row.size, row.bytes, rows);
    }
    test_write_text(name,
                    string_format(test_arena(), "%.*s\n%s", (int)line.size, line.bytes, rows));
}

// Neither the order of rows nor the fix shows in a build, and nothing is lost or left to do.
static void fix_and_check(const DataSeries *series, RandomMap *map) {
    Atlas before = map->fixture->built.atlas;
    for (size_t level = 0; level < LEVELS; level++) {
        reverse_rows(TABLES[level]);
    }
    run_data(true);
    DataResult again = run_data(false);
    for (size_t level = 0; level < LEVELS; level++) {
        const Carried *carried = &again.tables.items[level];
        DataTally tally = data_tally(carried);
        cr_assert(!data_is_due(carried) && !tally.missing && tally.retired == tally.heirless);
        cr_assert_eq(total_of(carried->table, GOLD_AT), series->totals[level][0]);
        cr_assert_eq(total_of(carried->table, PEOPLE_AT), series->totals[level][1]);
    }
    BuildResult after = build(series, map, true);
    cr_assert(after.compiled);
    expect_same_data(&before, &after.atlas);
}

// By the pixels of the two maps alone, for tables that have every location and were up to date.
static void expect_people_follow_ground(const Atlas *before, const Atlas *after) {
    const AtlasPlace *olds = before->places[LEVEL_LOCATION];
    const AtlasPlace *news = after->places[LEVEL_LOCATION];
    const DataValue *had = before->data[LEVEL_LOCATION].items[PEOPLE_AT].values;
    ValuePairs pairs = runmap_pairs(test_arena(), &before->owners, &after->owners, NULL);
    double *alike = NEW(test_arena(), double, before->counts[LEVEL_LOCATION]);
    double *expected = NEW(test_arena(), double, after->counts[LEVEL_LOCATION]);
    FOR_EACH (pair, pairs) {
        alike[pair->a] +=
            kinds_alike(olds[pair->a].kind, news[pair->b].kind) ? (double)pair->pixels : 0;
    }
    for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
        uint32_t kept = atlas_find(after, LEVEL_LOCATION, olds[i].key);
        if (!had[i].is_set || (kept == NONE && alike[i] == 0)) {
            return; // the pixels do not tell who has a row, or who is the heir
        }
        if (kept != NONE) {
            expected[kept] = (double)had[i].number;
        }
    }
    FOR_EACH (pair, pairs) {
        uint32_t kept = atlas_find(after, LEVEL_LOCATION, olds[pair->a].key);
        double moved = (double)(had[pair->a].number * pair->pixels);
        if (!kinds_alike(olds[pair->a].kind, news[pair->b].kind)) {
            continue;
        }
        if (kept == NONE) {
            expected[pair->b] += moved / alike[pair->a];
        } else if (atlas_find(before, LEVEL_LOCATION, news[pair->b].key) == NONE) {
            expected[pair->b] += moved / (double)olds[pair->a].pixels;
            expected[kept] -= moved / (double)olds[pair->a].pixels;
        }
    }
    for (uint32_t i = 0; i < after->counts[LEVEL_LOCATION]; i++) {
        int64_t has = after->data[LEVEL_LOCATION].items[PEOPLE_AT].values[i].number;
        cr_assert_leq(llabs(has - (int64_t)expected[i]), 12, "%s", news[i].key);
    }
}

// NULL if the edit is refused.
static RandomMap *edited(DataSeries *series) {
    RandomMap *next = random_map_copy(series->map);
    random_map_edit(next, ++series->seed);
    return build(series, next, false).written ? next : NULL;
}

// Each side may fix its tables. The merge goes on with those of the second.
static void branch_and_merge(DataSeries *series) {
    static const char *const SIDES[] = {"ours.jsonl", "theirs.jsonl"};
    const char *const names[] = {LEDGER_PATH, TABLES[0], TABLES[1]};
    Slice base[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        base[i] = test_read(test_path(names[i]));
    }
    RandomMap *both = random_map_copy(series->map);
    for (size_t side = 0; side <= COUNT_OF(SIDES); side++) {
        if (side == COUNT_OF(SIDES)) {
            test_write("base.jsonl", base[0]);
            test_mapc(0, "merge", "base.jsonl", SIDES[0], SIDES[1], "--out", LEDGER_PATH, "--pick",
                      "ours");
            both->fixture->options = build_defaults();
            if (build(series, both, false).written) {
                series->map = both;
                return;
            }
        }
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            test_write(names[i], base[i]);
        }
        RandomMap *map = side < COUNT_OF(SIDES) ? edited(series) : NULL;
        if (map) {
            random_map_edit(both, series->seed);
        }
        if (map && test_random(&series->state, 2)) {
            fix_and_check(series, map);
        }
        test_write(SIDES[side % 2], test_read(test_path(LEDGER_PATH)));
    }
}

static void run_series(uint64_t seed) {
    DataSeries series = {random_map_create(seed), 1000 * seed, .state = seed};
    map_fixture_forget(series.map->fixture);
    series.map->fixture->options.without_outlines = seed % 4 == 3;
    cr_assert(build(&series, series.map, false).written);
    start_tables(&series, seed % 3 == 2);
    cr_assert(build(&series, series.map, false).written);
    bool is_fixed = true;
    for (int step = 0; step < STEPS; step++) {
        const BuildResult *before = &series.map->fixture->built;
        RandomMap *next = step % 5 == 4 ? NULL : edited(&series);
        if (next && is_fixed && ledger_has_outlines(before->changes.ledger)) {
            expect_people_follow_ground(&before->atlas, &next->fixture->built.atlas);
        }
        series.map = next ? next : series.map;
        if (step % 5 == 4) {
            branch_and_merge(&series);
        }
        is_fixed = step == STEPS - 1 || test_random(&series.state, 1 + (uint32_t)(seed % 5)) == 0;
        if (is_fixed) {
            cr_assert(build(&series, series.map, true).compiled);
            fix_and_check(&series, series.map);
        }
    }
}

// MAPC_SERIES=N tries other series than the usual ones.
static void run_some(uint64_t test) {
    const char *text = getenv("MAPC_SERIES");
    uint64_t first = SERIES_PER_TEST * (test + (text ? 2 * strtoull(text, NULL, 10) : 0));
    for (uint64_t seed = first; seed < first + SERIES_PER_TEST; seed++) {
        run_series(seed);
    }
}

Test(series, first) {
    run_some(0);
}

Test(series, second) {
    run_some(1);
}
