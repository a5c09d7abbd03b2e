// What holds for all the stages together, on random maps that mix the features.
#include "base/hash.h"
#include "stages.h"

SUITE(compile);

enum { MAPS = 25, EDITS = 4 };

static Stages *decorate(Stages *stages, uint64_t state) {
    for (const char *letter = "abc"; *letter; letter++) {
        stages_row(stages, *letter); // listed, so that an area may come back
    }
    for (int i = 0; i < 4; i++) {
        int32_t x = (int32_t)test_random(&state, 46);
        int32_t y = (int32_t)test_random(&state, 26);
        int32_t side = 1 + (int32_t)test_random(&state, 4);
        stages_paint(stages, (Box){x, y, x + side, y + side}, "a.u#|"[test_random(&state, 5)]);
        const char *name = string_format(test_arena(), "Town %d", i);
        stages_add_entry(stages, (GazetteerEntry){{x, y}, name, .important = i % 2});
    }
    return stages;
}

// Runs `check` on each build of several series of edits.
static void for_random_builds(void (*check)(Stages *stages, const char *sketch, uint64_t state)) {
    for (uint64_t seed = 1; seed <= MAPS; seed++) {
        char sketch[] = "aab../aab1./cc#2o";
        uint64_t state = seed;
        Stages *stages = stages_sketch(sketch);
        stages->canvas.wrap = seed % 2;
        stages->input.records_outlines = seed % 5;
        stages->map.wander = seed % 3 ? 50 : 0;
        stages->map.counts[KIND_LAND] = 20;
        stages->map.island_pixels = stages->map.island_reach = seed % 4 ? 0 : 15;
        for (int edit = 0; edit < EDITS; edit++) {
            check(decorate(stages, seed), sketch, seed);
            uint32_t at = test_random(&state, 3) * 6;
            at += test_random(&state, 5);
            sketch[at] = "abcu#.1"[test_random(&state, 7)];
            stages = stages_edit(stages, sketch);
        }
    }
}

#define HASH(items, count) (hash = hash_bytes(items, (count) * sizeof *(items), hash))

// Of what the stages up to `last` have returned.
static uint64_t hash_results(const Stages *s, Stage last) {
    uint64_t hash = runmap_hash(&s->surface.paint, 0);
    uint32_t records = ledger_record_count(s->input.ledger);
    HASH(s->surface.rows.items, s->surface.rows.count);
    HASH(s->painted.rows, s->painted.count);
    HASH(s->painted.row_of, records);
    for (uint32_t i = 0; last >= STAGE_DIVISIONS && i < s->divisions.list.count; i++) {
        HASH(s->divisions.list.items[i], 1);
    }
    if (last >= STAGE_PIECES) {
        hash = runmap_hash(&s->pieces.map, HASH(s->pieces.items, s->pieces.count));
    }
    HASH(s->gazetteer.entries.items, last >= STAGE_GAZETTEER ? s->gazetteer.entries.count : 0);
    HASH(s->slivers.is_sliver, last >= STAGE_SLIVERS ? s->pieces.count : 0);
    HASH(s->claims.division_of, last >= STAGE_CLAIMS ? records : 0);
    for (uint32_t i = 0; last >= STAGE_SEEDS && i < s->pieces.count; i++) {
        const SeededPiece *seeded = &s->seeding.pieces[i];
        HASH(seeded->seeds.items, seeded->seeds.count);
        HASH(seeded->cells.runs.items, seeded->cells.runs.count);
    }
    if (last >= STAGE_LOCATIONS) {
        hash = runmap_hash(&s->locations.owners, HASH(s->locations.places, s->locations.count));
    }
    for (Level level = 0; last >= STAGE_HIERARCHY && level < LEVEL_COUNT; level++) {
        HASH(s->matched.places[level], s->matched.counts[level]);
    }
    return hash;
}

static void expect_results_stay(Stages *stages, const char *sketch, uint64_t state) {
    uint64_t hashes[STAGE_ATLAS];
    for (Stage stage = 0; stage < STAGE_ATLAS; stage++) {
        hashes[stage] = hash_results(stages_run(stages, stage), stage);
    }
    stages_run(stages, STAGE_ATLAS);
    for (Stage stage = 0; stage < STAGE_ATLAS; stage++) {
        cr_assert_eq(hash_results(stages, stage), hashes[stage], "stage %u of %s, seed %u", stage,
                     sketch, (unsigned)state);
    }
}

Test(compile, no_stage_changes_what_an_earlier_one_returned) {
    for_random_builds(expect_results_stay);
}

static void expect_same_as_compile(Stages *stages, const char *sketch, uint64_t state) {
    Arena *arena = test_arena();
    CompileInput input = stages_run(stages, STAGE_ATLAS)->input;
    input.threads = 3;
    Compiled compiled;
    cr_assert(compile(arena, arena, &input, &compiled, test_diags()));
    cr_assert(runmap_hash(&compiled.atlas.owners, 0) == runmap_hash(&stages->atlas.owners, 0) &&
                  slice_equal(ledger_update_events(arena, &compiled.update, false),
                              ledger_update_events(arena, &stages->update, false)),
              "%s, seed %u", sketch, (unsigned)state);
}

Test(compile, the_stages_one_at_a_time_give_what_compile_gives_on_threads) {
    for_random_builds(expect_same_as_compile);
}

static void expect_rebuild_is_idle(Stages *stages, const char *sketch, uint64_t state) {
    Stages *again = stages_run(decorate(stages_edit(stages, sketch), state), STAGE_ATLAS);
    cr_assert_str_eq(ledger_update_events(test_arena(), &again->update, false).bytes, "",
                     "%s, seed %u", sketch, (unsigned)state);
    cr_assert_eq(runmap_hash(&again->atlas.owners, 0),
                 runmap_hash(&stages_run(stages, STAGE_ATLAS)->atlas.owners, 0));
}

Test(compile, a_rebuild_draws_the_same_map_and_records_nothing) {
    for_random_builds(expect_rebuild_is_idle);
}
