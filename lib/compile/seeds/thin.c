#include "compile/seeds/thin.h"

#include "base/sort.h"
#include "model/adjacency.h"

// Weights go stale as cells take over their neighbors' ground, so a round takes only so many.
enum { SEEDS_PER_REMOVAL = 6 };

// Marks the seeds that go in this round, of which no two are neighbors.
static bool *choose(Arena *arena, const Plot *plot, uint32_t most) {
    uint32_t count = plot->seeds.count;
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Seed *seed = &plot->seeds.items[i];
        keys[i] = (uint64_t)seed->mass * (seed->sight ? 6 : seed->capital ? 3 : 2);
    }
    const uint32_t *order = sort_by_key(arena, keys, count);
    Adjacency neighbors = adjacency_of_map(arena, &plot->cells, count);
    bool *goes = NEW(arena, bool, count);
    for (uint32_t i = 0; most && i < count; i++) {
        const Seed *seed = &plot->seeds.items[order[i]];
        bool may_go = seed->crowded && !seed->pinned && !(seed->sight && seed->sight->important);
        FOR_LINKS (link, neighbors, order[i]) {
            may_go &= !goes[link->to];
        }
        goes[order[i]] = may_go;
        most -= may_go;
    }
    return goes;
}

void thin_seeds(Arena *arena, Arena *scratch, Plot *plot) {
    while (plot->remove && plot->seeds.count > 1) {
        uint32_t count = plot->seeds.count;
        const bool *goes = choose(scratch, plot, MIN(plot->remove, count / SEEDS_PER_REMOVAL + 1));
        plot->seeds.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (!goes[i]) {
                plot->seeds.items[plot->seeds.count++] = plot->seeds.items[i];
            }
        }
        if (plot->seeds.count == count) {
            break;
        }
        plot->remove -= count - plot->seeds.count;
        Arena *round = arena_child(scratch);
        plot_grow(arena, round, plot);
        arena_destroy(round);
    }
    plot->remove = 0;
}
