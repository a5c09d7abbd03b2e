// Three branches edit one map at random, in every way, and merge and cherry-pick each other.
#include "ledger/audit.h"
#include "ledger/ledger_fixture.h"
#include "ledger/merge.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(merge_series);

enum { BRANCHES = 3, STEPS = 40, SERIES = 12, TRUNK = 0 };

typedef struct {
    World world;
    Slice ledger;
    Atlas atlas; // with no runs if a merge has not been built
    // Of its last edit, if nothing came after that.
    Slice ledger_before;
    uint32_t edit_step;
} Branch;

typedef struct {
    MapFixture *fixture;
    Branch branches[BRANCHES];
    uint64_t state;
    uint32_t step, joins;
    bool has_trunk, paints_by_hand;
} Series;

static int32_t roll(Series *series, int32_t limit) {
    return (int32_t)test_random(&series->state, (uint32_t)limit);
}

static void build(Series *series, Branch *branch) {
    MapFixture *fixture = series->fixture;
    world_apply(&branch->world, series->step, fixture);
    fixture->options.max_retired = INT32_MAX;
    test_write("keys.jsonl", branch->ledger);
    remove(test_path("build/map.pack")); // it may be that of a branch that is further on
    team_build(fixture);
    branch->ledger = team_read("keys.jsonl");
    branch->atlas = fixture->built.atlas;
}

static void redraw_any(Series *series, const Branch *branch) {
    Level level = (Level)roll(series, LEVEL_SUBCONTINENT);
    int32_t place = roll(series, (int32_t)branch->atlas.counts[level]);
    PUSH(test_arena(), series->fixture->options.redraw,
         string_format(test_arena(), "%s/%s", LEVEL_NAMES[level],
                       branch->atlas.places[level][place].key));
}

// Joins a location to a neighbor, or moves it to the neighbor's province.
static void override_any(Series *series, Branch *branch) {
    const Atlas *atlas = &branch->atlas;
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    const AtlasPlace *provinces = atlas->places[LEVEL_PROVINCE];
    uint32_t index = (uint32_t)roll(series, (int32_t)atlas->counts[LEVEL_LOCATION]);
    const AtlasPlace *place = &locations[index];
    for (uint32_t i = atlas->neighbors.first[index]; i < atlas->neighbors.first[index + 1]; i++) {
        const AtlasPlace *other = &locations[atlas->neighbors.links[i].to];
        bool moves = other->parent != place->parent;
        if (other->kind == place->kind && other->color < 0xff0000 && place->color < 0xff0000 &&
            provinces[other->parent].parent == provinces[place->parent].parent) {
            branch->world.override_step = series->step;
            branch->world.override = string_format(
                test_arena(), "{\"%s\": \"%s\", \"to\": \"%s\"}", moves ? "move" : "join",
                place->key, moves ? provinces[other->parent].key : other->key);
        }
    }
}

static void edit(Series *series, Branch *branch) {
    World *world = &branch->world;
    int32_t choice = roll(series, 16);
    if (choice < KNOB_COUNT) {
        world_turn(world, (Knob)choice, series->step, &series->state);
    } else if (choice < 6) {
        redraw_any(series, branch);
    } else if (choice == 6) {
        override_any(series, branch);
    } else if (choice == 7) {
        series->fixture->options.upgrade = true;
    } else {
        Plane plane = choice == 8                             ? PLANE_DENSITY
                      : choice < 12 && series->paints_by_hand ? PLANE_HAND
                                                              : PLANE_AREAS;
        world_stroke(world, plane, series->step, &series->state);
    }
    branch->ledger_before = branch->ledger;
    branch->edit_step = series->step;
    build(series, branch);
}

static Merged merge_texts(Slice ours, Slice theirs, const MergeTerms *terms) {
    Merged merged;
    Diagnostics *diags = test_diags();
    merge_histories(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs),
                    terms, &merged, diags);
    test_expect_no_failure(diags);
    return merged;
}

static bool is_doubled(const Merged *merged, const Record *record) {
    bool found = false;
    FOR_EACH (ruling, merged->rulings[RULING_DOUBLED]) {
        found |= ruling->level == record->level && string_equal(ruling->key, record->key);
    }
    return found;
}

// Only a clash with the other side changes or retires anything.
static void expect_kept(const Merged *merged, Slice own_text, Slice other_text) {
    Replay alike = {.frame = ledger_frame(merged->ledger)};
    const Ledger *own =
        ledger_replay(test_arena(), ledger_fixture_history(own_text), alike, test_diags());
    const Ledger *other =
        ledger_replay(test_arena(), ledger_fixture_history(other_text), alike, test_diags());
    cr_assert_eq(
        history_unshared(test_arena(), ledger_history(own), ledger_history(merged->ledger)).count,
        0);
    FOR_RECORDS (was, own) {
        const Record *now = ledger_fixture_record(merged->ledger, was->level, was->key);
        const Record *rival = record_find(other, was->level, was->key);
        FactSet changed = facts_differing(&was->facts, &now->facts);
        FactSet contested = rival ? facts_differing(&was->facts, &rival->facts) : 0;
        FactSet fixed = (FACT(KIND) | FACT(CENTER) | FACT(NAME) | FACT(PAINT)) & ~contested;
        bool retired = record_is_retired(was) || (rival && record_is_retired(rival)) ||
                       (!rival && is_doubled(merged, now));
        if (record_is_retired(now) != retired || changed & fixed) {
            cr_assert_fail("the merge spoiled %s (%x)", was->key, changed);
        }
    }
}

static void expect_trunk_kept(const Merged *merged, const Ledger *trunk) {
    cr_assert_eq(audit_ids(test_arena(), trunk, merged->ledger).count, 0);
    FOR_RECORDS (record, trunk) {
        uint64_t birth = ledger_history(trunk)->revisions.items[record->born].id;
        cr_assert(history_find(ledger_history(merged->ledger), birth) == NONE ||
                      !is_doubled(merged, record),
                  "%s was published", record->key);
    }
}

static MergeTerms any_terms(Series *series) {
    MergeTerms terms = {0};
    PUSH(test_arena(), terms.picks, (Pick){.side = (Side)roll(series, SIDE_COUNT)});
    terms.trunk = series->has_trunk ? ledger_fixture_read(series->branches[TRUNK].ledger) : NULL;
    return terms;
}

static void merge(Series *series, Branch *ours, const Branch *theirs) {
    MergeTerms terms = any_terms(series);
    Merged merged = merge_texts(ours->ledger, theirs->ledger, &terms);
    cr_assert(begins_with(merged.text, ours->ledger));
    expect_kept(&merged, ours->ledger, theirs->ledger);
    expect_kept(&merged, theirs->ledger, ours->ledger);
    if (terms.trunk) {
        expect_trunk_kept(&merged, terms.trunk);
    }
    merge_texts(theirs->ledger, ours->ledger, &terms);
    cr_assert(same_bytes(merge_texts(merged.text, theirs->ledger, &terms).text, merged.text));
    cr_assert_eq(merge_texts(theirs->ledger, merged.text, &terms).joins, 0);
    series->joins += merged.joins;
    world_merge(&ours->world, &theirs->world, 0);
    *ours = (Branch){ours->world, .ledger = merged.text};
}

static void cherry_pick(Series *series, Branch *ours, const Branch *theirs) {
    MergeTerms terms = any_terms(series);
    terms.since = ledger_fixture_history(theirs->ledger_before);
    Merged merged = merge_texts(ours->ledger, theirs->ledger, &terms);
    const Ledger *before = ledger_fixture_read(theirs->ledger_before);
    const Ledger *own = ledger_fixture_read(ours->ledger);
    cr_assert(begins_with(merged.text, ours->ledger));
    FOR_RECORDS (record, before) {
        cr_assert(record_find(own, record->level, record->key) ||
                      !record_find(merged.ledger, record->level, record->key) ||
                      merged.rulings[RULING_REKEYED].count,
                  "%s came along", record->key);
    }
    world_merge(&ours->world, &theirs->world, theirs->edit_step);
    *ours = (Branch){ours->world, .ledger = merged.text};
}

static const AtlasPlace *place_at(const Branch *branch, Level level, int32_t pixel) {
    const Atlas *atlas = &branch->atlas;
    uint32_t place = runmap_at(&atlas->owners, world_point(&branch->world, pixel));
    for (Level below = 0; below < level; below++) {
        place = atlas->places[below][place].parent;
    }
    return &atlas->places[level][place];
}

static bool differs_near(const Branch *one, const Branch *other, int32_t pixel) {
    enum { REACH = 2 };
    bool differs = false;
    for (int32_t y = pixel / WORLD_WIDTH - REACH; y <= pixel / WORLD_WIDTH + REACH; y++) {
        for (int32_t dx = -REACH; y >= 0 && y < WORLD_HEIGHT && dx <= REACH; dx++) {
            int32_t at = y * WORLD_WIDTH + (pixel % WORLD_WIDTH + dx + WORLD_WIDTH) % WORLD_WIDTH;
            for (Plane plane = 0; plane < PLANE_COUNT; plane++) {
                differs |= one->world.planes[plane][at].step != other->world.planes[plane][at].step;
            }
        }
    }
    return differs;
}

// The keys of the places on whose ground, or near it, either side has done something by itself.
static Table find_edited(const Branch *ours, const Branch *theirs, Level level) {
    Table edited = {.arena = test_arena()};
    for (int32_t i = 0; i < WORLD_PIXELS; i++) {
        bool same = !differs_near(ours, theirs, i);
        for (Level below = 0; below <= level; below++) {
            same &= string_equal(place_at(ours, below, i)->key, place_at(theirs, below, i)->key);
        }
        if (!same) {
            table_claim(&edited, slice_of(place_at(ours, level, i)->key));
            table_claim(&edited, slice_of(place_at(theirs, level, i)->key));
        }
    }
    return edited;
}

// Settings ask for change all over the map, and only the world's own pixels are looked at.
static bool can_be_compared(const Branch *ours, const Branch *theirs) {
    bool can = ours->atlas.owners.runs.count && theirs->atlas.owners.runs.count &&
               ours->world.override == theirs->world.override &&
               ledger_has_outlines(ledger_fixture_read(ours->ledger)) &&
               ledger_has_outlines(ledger_fixture_read(theirs->ledger));
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        can &= ours->world.knobs[knob].step == theirs->world.knobs[knob].step;
    }
    return can;
}

static void expect_unedited_ground_kept(const Branch *ours, const Branch *theirs,
                                        const Branch *merged) {
    for (Level level = 0; can_be_compared(ours, theirs) && level <= LEVEL_REGION; level++) {
        Table edited = find_edited(ours, theirs, level);
        for (int32_t i = 0; i < WORLD_PIXELS; i++) {
            const char *key = place_at(ours, level, i)->key;
            if (table_get(&edited, slice_of(key)) == NONE &&
                !string_equal(place_at(merged, level, i)->key, key)) {
                cr_assert_fail("the %s %s has lost %d,%d to %s", LEVEL_NAMES[level], key,
                               i % WORLD_WIDTH, i / WORLD_WIDTH, place_at(merged, level, i)->key);
            }
        }
    }
}

static void take_step(Series *series) {
    int32_t one = roll(series, BRANCHES);
    Branch *branch = &series->branches[one];
    Branch *other = &series->branches[(one + 1 + roll(series, BRANCHES - 1)) % BRANCHES];
    int32_t action = roll(series, 11);
    if (action < 6) {
        if (!branch->atlas.owners.runs.count) {
            build(series, branch);
        }
        edit(series, branch);
    } else if (action == 6 && other->edit_step) {
        cherry_pick(series, branch, other);
        build(series, branch);
    } else {
        const Branch *before = arena_copy(test_arena(), branch, 1, sizeof *branch);
        merge(series, branch, other);
        build(series, branch);
        expect_unedited_ground_kept(before, other, branch);
        if (action == 10) {
            merge(series, other, before);
        }
    }
}

// MAPC_SERIES=N tries other series than the usual ones.
static void run_series(uint32_t nth) {
    const char *offset = getenv("MAPC_SERIES");
    Series *series = NEW(test_arena(), Series, 1);
    Branch *branches = series->branches;
    series->state = nth + (offset ? SERIES * strtoull(offset, NULL, 10) : 0);
    series->fixture = world_fixture(nth % 2);
    series->fixture->options.without_outlines = nth % 3 == 0;
    series->has_trunk = nth / 2 % 2;
    series->paints_by_hand = nth >= SERIES / 2;
    world_start(&branches[0].world, &series->state);
    branches[0].ledger = ledger_fixture_empty();
    build(series, &branches[0]);
    branches[1] = branches[2] = branches[0];
    for (series->step = 1; series->step <= STEPS; series->step++) {
        take_step(series);
    }
    cr_assert_gt(series->joins, 0);
}

#define SERIES_TEST(nth)               \
    Test(merge_series, number_##nth) { \
        run_series(nth);               \
    }

SERIES_TEST(0)
SERIES_TEST(1)
SERIES_TEST(2)
SERIES_TEST(3)
SERIES_TEST(4)
SERIES_TEST(5)
SERIES_TEST(6)
SERIES_TEST(7)
SERIES_TEST(8)
SERIES_TEST(9)
SERIES_TEST(10)
SERIES_TEST(11)
