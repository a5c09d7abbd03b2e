// Takes seeds away where the designer asked for fewer.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// Weights go stale as cells take over their neighbors' ground, so a round takes only so many.
enum { SEEDS_PER_REMOVAL = 6 };

// The seeds that go in this round, the least missed first. No two are neighbors.
static Indexes choose(Arena *arena, const SeededPiece *seeded, uint32_t most, bool *goes) {
    uint32_t count = seeded->seeds.count;
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Seed *seed = &seeded->seeds.items[i];
        // Scripts are likelier to point at a named place, or at the middle of a province.
        keys[i] = (uint64_t)seed->mass * (seed->entry ? 6 : seed->is_province_center ? 3 : 2);
    }
    const uint32_t *order = sort_by_key(arena, keys, count);
    Adjacency neighbors = adjacency_of_map(arena, &seeded->cells, count);
    Indexes chosen = {0};
    for (uint32_t i = 0; chosen.count < most && i < count; i++) {
        const Seed *seed = &seeded->seeds.items[order[i]];
        bool may_go = seed->crowded && !seed->is_spared && !seed->must_stay &&
                      !(seed->entry && seed->entry->important);
        FOR_LINKS (link, neighbors, order[i]) {
            may_go &= !goes[link->to];
        }
        goes[order[i]] = may_go;
        if (may_go) {
            PUSH(arena, chosen, order[i]);
        }
    }
    return chosen;
}

// Returns each seed's new index, or NONE.
static uint32_t *drop_seeds(Arena *arena, SeededPiece *seeded, const bool *goes) {
    uint32_t count = seeded->seeds.count;
    uint32_t *index_of = arena_nones(arena, count);
    seeded->seeds.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!goes[i]) {
            index_of[i] = seeded->seeds.count++;
            seeded->seeds.items[index_of[i]] = seeded->seeds.items[i];
        }
    }
    return index_of;
}

void thin_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    while (seeded->remove && seeded->seeds.count > 1) {
        uint32_t count = seeded->seeds.count;
        bool *goes = NEW(scratch, bool, count);
        choose(scratch, seeded, MIN(seeded->remove, count / SEEDS_PER_REMOVAL + 1), goes);
        drop_seeds(scratch, seeded, goes);
        if (seeded->seeds.count == count) {
            break;
        }
        seeded->remove -= count - seeded->seeds.count;
        Arena *round = arena_child(scratch);
        seeded_grow(arena, round, seeded);
        arena_destroy(round);
    }
    seeded->remove = 0;
}

// The cells as they would be without those that go, by the indexes that they have now.
static RunMap grow_without(Arena *arena, const SeededPiece *seeded, const bool *goes) {
    SeededPiece trial = *seeded;
    trial.seeds.items = arena_copy(arena, seeded->seeds.items, seeded->seeds.count, sizeof(Seed));
    const uint32_t *index_of = drop_seeds(arena, &trial, goes);
    trial.kept = kept_cells_renumber(arena, &seeded->cells, index_of);
    seeded_grow(arena, arena, &trial);
    uint32_t *old_index = NEW_RAW(arena, uint32_t, trial.seeds.count);
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        if (!goes[i]) {
            old_index[index_of[i]] = i;
        }
    }
    return kept_cells_renumber(arena, &trial.cells, old_index);
}

// Lets those of the `chosen` go whose ground their neighbors can take.
static void accept_removals(Arena *arena, SeededPiece *seeded, const RunMap *after, Indexes chosen,
                            bool forced, bool *goes) {
    Seed *seeds = seeded->seeds.items;
    ValuePairs moves =
        runmap_pairs(arena, &seeded->cells, after, sets_create(arena, seeded->seeds.count));
    uint32_t *givers = NEW_RAW(arena, uint32_t, moves.count);
    for (uint32_t i = 0; i < moves.count; i++) {
        givers[i] = moves.items[i].a;
    }
    Buckets given = sort_into_buckets(arena, givers, moves.count, seeded->seeds.count);
    FOR_VALUES (giver, chosen) {
        for (uint32_t i = given.first[giver]; i < given.first[giver + 1]; i++) {
            ValuePair move = moves.items[given.items[i]];
            const Seed *taker = &seeds[move.b];
            seeds[giver].is_spared |= taker->record && move.pixels > taker->spare && !forced;
        }
        goes[giver] = seeded->remove && !seeds[giver].is_spared;
        seeded->remove -= goes[giver];
        for (uint32_t i = given.first[giver]; goes[giver] && i < given.first[giver + 1]; i++) {
            seeds[moves.items[given.items[i]].b].spare -= moves.items[given.items[i]].pixels;
        }
    }
}

// False if no seed is left to try.
static bool thin_round(Arena *arena, Arena *scratch, SeededPiece *seeded, bool forced) {
    uint32_t count = seeded->seeds.count;
    bool *goes = NEW(scratch, bool, count);
    Indexes chosen = choose(scratch, seeded, count / SEEDS_PER_REMOVAL + 1, goes);
    if (!chosen.count) {
        return false;
    }
    RunMap after = grow_without(scratch, seeded, goes);
    accept_removals(scratch, seeded, &after, chosen, forced, goes);
    const uint32_t *index_of = drop_seeds(scratch, seeded, goes);
    RunMap before = seeded->cells;
    seeded->cells = runmap_begin_like(arena, &before, before.runs.count);
    for (int32_t y = before.top; y < before.bottom; y++, runmap_end_row(&seeded->cells)) {
        FOR_OVERLAPS(at, &before, &after, y) {
            uint32_t cell = goes[at.a->value] ? at.b->value : at.a->value;
            runmap_add(arena, &seeded->cells, at.x0, at.x1, index_of[cell]);
        }
    }
    seeded_measure(seeded);
    return true;
}

void thin_kept_cells(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    for (int forced = 0; seeded->remove && forced <= 1; forced++) {
        FOR_EACH (seed, seeded->seeds) {
            seed->is_spared = forced && !seed->may_slip;
        }
        for (bool more = true; more && seeded->remove && seeded->seeds.count > 1;) {
            Arena *round = arena_child(scratch);
            more = thin_round(arena, round, seeded, forced);
            arena_destroy(round);
        }
    }
    seeded->remove = 0;
}
