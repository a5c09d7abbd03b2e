// Random series that mix every kind of edit with every feature, an upgrade and merges.
#include "random_map.h"
#include "stored_maps.h"

#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(mixed);

enum { STEPS = 30, SERIES_PER_TEST = 3 };

typedef struct {
    RandomMap *map;
    uint64_t seed; // of the last edit
} Mix;

// An edit that is refused is taken back.
static bool is_refused(RandomMap *map) {
    random_map_prepare(map);
    return map_fixture_is_refused(map->fixture);
}

static void forget_outputs(void) {
    (void)remove(test_path("build/map.pack"));
    (void)remove(test_path("build/hierarchy.json"));
}

// With nothing but the sources and the ledger, and on another number of threads.
static void expect_clone_agrees(const MapFixture *fixture) {
    Slice pack = test_read(test_path("build/map.pack"));
    forget_outputs();
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 3;
    options.locked = true;
    Arena *arena = arena_child(test_arena());
    BuildResult clone = build_run(arena, &options, test_diags());
    cr_assert(clone.written && slice_equal(pack, test_read(test_path("build/map.pack"))));
    cr_assert_eq(runmap_hash(&clone.atlas.owners, 0), runmap_hash(&fixture->built.atlas.owners, 0));
    arena_destroy(arena);
}

static void build_and_check(RandomMap *map, bool is_merge) {
    MapFixture *fixture = map->fixture;
    BuildResult before = fixture->built;
    random_map_prepare(map);
    fixture->unrelated = is_merge;
    const Changes *changes = map_fixture_build(fixture);
    expect_clone_agrees(fixture);
    expect_stored_maps_agree(fixture);
    if (ledger_has_outlines(changes->ledger)) {
        expect_true_outlines(&fixture->built.atlas, changes->ledger);
    }
    if (before.written && ledger_has_outlines(before.changes.ledger)) {
        expect_steady(&before.atlas, &fixture->built.atlas, random_map_edited(map, &before.atlas));
        if (!is_merge) {
            expect_true_shares(&before.atlas, &fixture->built.atlas, changes);
        }
    }
    memset(map->edits, 0, sizeof map->edits);
}

// NULL if the edit is refused.
static RandomMap *edited(const RandomMap *map, uint64_t seed) {
    RandomMap *next = random_map_copy(map);
    const char *sort = random_map_edit(next, seed);
    if (getenv("MAPC_SERIES")) {
        cr_log_info("edit %llu: %s", (unsigned long long)seed, sort);
    }
    return is_refused(next) ? NULL : next;
}

static void edit(Mix *mix) {
    RandomMap *next = edited(mix->map, ++mix->seed);
    if (next) {
        build_and_check(next, false);
        mix->map = next;
    }
}

static void upgrade(Mix *mix) {
    MapFixture *fixture = mix->map->fixture;
    Atlas before = fixture->built.atlas;
    random_map_prepare(mix->map);
    fixture->options.upgrade = true;
    const Changes *changes = map_fixture_build(fixture);
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        cr_assert_eq(changes->lists[type].count, 0);
    }
    expect_true_outlines(&before, changes->ledger);
    expect_stored_maps_agree(fixture);
    expect_steady(&before, &fixture->built.atlas, random_map_edited(mix->map, &before));
}

static void restore(Slice ledger) {
    test_write("keys.jsonl", ledger);
    forget_outputs();
}

// Two branches make an edit each, and the merged sources have both.
static void branch_and_merge(Mix *mix) {
    static const char *const SIDES[] = {"ours.jsonl", "theirs.jsonl"};
    Slice base = test_read(test_path("keys.jsonl"));
    RandomMap *both = random_map_copy(mix->map);
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        RandomMap *side = edited(mix->map, ++mix->seed);
        if (side) {
            random_map_edit(both, mix->seed);
            build_and_check(side, false);
        }
        test_write(SIDES[i], test_read(test_path("keys.jsonl")));
        restore(base);
    }
    both->fixture->options = build_defaults();
    test_write("base.jsonl", base);
    test_mapc(0, "merge", "base.jsonl", SIDES[0], SIDES[1], "--out", "keys.jsonl", "--pick",
              "ours");
    if (is_refused(both)) {
        restore(base);
        return;
    }
    build_and_check(both, true);
    mix->map = both;
}

static void run_series(uint64_t seed) {
    Mix mix = {random_map_create(seed), 1000 * seed};
    bool has_outlines = seed % 3;
    map_fixture_forget(mix.map->fixture);
    mix.map->fixture->options.without_outlines = !has_outlines;
    build_and_check(mix.map, false);
    for (int step = 0; step < STEPS; step++) {
        if (!has_outlines && step == STEPS / 3) {
            upgrade(&mix);
        }
        (step % 5 == 4 ? branch_and_merge : edit)(&mix);
    }
}

// MAPC_SERIES=N tries other series than the usual ones.
static void run_some(uint64_t test) {
    const char *text = getenv("MAPC_SERIES");
    uint64_t first = SERIES_PER_TEST * (test + (text ? 4 * strtoull(text, NULL, 10) : 0));
    for (uint64_t seed = first; seed < first + SERIES_PER_TEST; seed++) {
        run_series(seed);
    }
}

Test(mixed, first) {
    run_some(0);
}

Test(mixed, second) {
    run_some(1);
}

Test(mixed, third) {
    run_some(2);
}

Test(mixed, fourth) {
    run_some(3);
}
