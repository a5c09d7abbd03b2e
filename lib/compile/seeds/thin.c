// Takes seeds away where the designer asked for fewer.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// Weights go stale as cells take over their neighbors' ground, so a round takes only so many.
enum { SEEDS_PER_REMOVAL = 6 };

// Marks the seeds that go in this round, of which no two are neighbors.
static bool *choose(Arena *arena, const SeededPiece *seeded, uint32_t most) {
    uint32_t count = seeded->seeds.count;
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Seed *seed = &seeded->seeds.items[i];
        // Scripts are likelier to point at a named place, or at the middle of a province.
        keys[i] = (uint64_t)seed->mass * (seed->entry ? 6 : seed->is_province_center ? 3 : 2);
    }
    const uint32_t *order = sort_by_key(arena, keys, count);
    Adjacency neighbors = adjacency_of_map(arena, &seeded->cells, count);
    bool *goes = NEW(arena, bool, count);
    for (uint32_t i = 0; most && i < count; i++) {
        const Seed *seed = &seeded->seeds.items[order[i]];
        bool may_go = seed->crowded && !seed->must_stay && !(seed->entry && seed->entry->important);
        FOR_LINKS (link, neighbors, order[i]) {
            may_go &= !goes[link->to];
        }
        goes[order[i]] = may_go;
        most -= may_go;
    }
    return goes;
}

void thin_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    while (seeded->remove && seeded->seeds.count > 1) {
        uint32_t count = seeded->seeds.count;
        const bool *goes =
            choose(scratch, seeded, MIN(seeded->remove, count / SEEDS_PER_REMOVAL + 1));
        seeded->seeds.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (!goes[i]) {
                seeded->seeds.items[seeded->seeds.count++] = seeded->seeds.items[i];
            }
        }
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
