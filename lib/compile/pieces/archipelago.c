#include "compile/pieces/archipelago.h"

#include "base/sort.h"
#include "model/adjacency.h"

typedef struct {
    const Pieces *pieces;
    const Piece *island;
} Search;

static bool is_host(const void *context, uint32_t index) {
    const Search *search = context;
    const Piece *piece = &search->pieces->items[index];
    return piece->solid && piece->kind == KIND_LAND && piece->area == search->island->area;
}

static bool is_other_rock(const void *context, uint32_t index) {
    const Search *search = context;
    const Piece *piece = &search->pieces->items[index];
    return piece != search->island && piece->kind == KIND_LAND &&
           piece->area == search->island->area;
}

static bool is_tiny_island(const Brief *brief, const Pieces *pieces, Adjacency touching,
                           uint32_t index) {
    const Piece *piece = &pieces->items[index];
    bool alone =
        piece->kind == KIND_LAND && !piece->painted && piece->pixels < brief->map->island_pixels;
    FOR_LINKS (link, touching, index) {
        const Piece *other = &pieces->items[link->to];
        alone &= !kind_is_ground(other->kind) || other->pixels < brief->map->min_pixels;
    }
    return alone;
}

void archipelago_gather(Arena *arena, const Brief *brief, const bool *is_home, Pieces *pieces) {
    if (!brief->map->island_pixels) {
        return;
    }
    Adjacency touching = adjacency_of_map(arena, &pieces->map, pieces->count);
    Indexes islands = {0};
    VEC(uint64_t) smallness = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        if (is_tiny_island(brief, pieces, touching, i)) {
            pieces->items[i].solid = is_home[i];
            PUSH(arena, islands, i);
            PUSH(arena, smallness, ~(uint64_t)pieces->items[i].pixels);
        }
    }
    const uint32_t *order = sort_by_key(arena, smallness.items, smallness.count);
    for (uint32_t i = 0; i < islands.count; i++) {
        uint32_t index = islands.items[order[i]];
        Piece *island = &pieces->items[index];
        Search search = {pieces, island};
        Point heart = piece_heart(island);
        int64_t reach = brief->map->island_reach;
        island->gathered = !island->solid &&
                           runmap_nearest(&pieces->map, heart, reach, is_host, &search).run != NONE;
        if (island->solid || island->gathered) {
            continue;
        }
        // A sliver gets a location only for a cluster, and not if it is the fringe of other ground.
        bool is_offshore = true;
        FOR_LINKS (link, touching, index) {
            is_offshore &= !kind_is_ground(pieces->items[link->to].kind);
        }
        island->solid =
            island->pixels >= brief->map->min_pixels ||
            (is_offshore &&
             runmap_nearest(&pieces->map, heart, reach, is_other_rock, &search).run != NONE);
    }
}
