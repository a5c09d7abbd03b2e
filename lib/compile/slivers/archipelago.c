// Gathers tiny islands into a few locations.
#include "compile/slivers/slivers.h"

#include "base/sort.h"
#include "model/adjacency.h"

typedef struct {
    const Pieces *pieces;
    const bool *is_sliver;
    const Piece *island;
} IslandSearch;

static bool is_other_land(const void *context, uint32_t index) {
    const IslandSearch *search = context;
    const Piece *piece = &search->pieces->items[index];
    return piece != search->island && piece->kind == KIND_LAND &&
           piece->area == search->island->area;
}

static bool is_host(const void *context, uint32_t index) {
    return !((const IslandSearch *)context)->is_sliver[index] && is_other_land(context, index);
}

// Whether it touches ground of at least that size.
static bool touches_ground(const Pieces *pieces, Adjacency touching, const Piece *piece,
                           int64_t pixels) {
    bool found = false;
    FOR_LINKS (link, touching, piece->index) {
        const Piece *other = &pieces->items[link->to];
        found |= kind_is_ground(other->kind) && other->pixels >= pixels;
    }
    return found;
}

Slivers archipelago_slivers(Arena *arena, const MapFile *map, const Pieces *pieces,
                            const bool *has_center, const PastRole *roles) {
    Slivers slivers = {NEW(arena, bool, pieces->count), NEW(arena, bool, pieces->count),
                       NEW(arena, bool, pieces->count)};
    Adjacency touching =
        map->island_pixels ? adjacency_of_map(arena, &pieces->map, pieces->count) : (Adjacency){0};
    VEC(const Piece *) islands = {0};
    VEC(uint64_t) smallness = {0};
    FOR_EACH (piece, *pieces) {
        slivers.is_sliver[piece->index] = !piece->is_large && roles[piece->index] != WAS_LOCATION;
        if (touching.first && piece->kind == KIND_LAND && !piece->painted &&
            piece->pixels < map->island_pixels &&
            !touches_ground(pieces, touching, piece, map->min_pixels)) {
            slivers.is_sliver[piece->index] = !has_center[piece->index];
            PUSH(arena, islands, piece);
            PUSH(arena, smallness, ~(uint64_t)piece->pixels);
        }
    }
    const uint32_t *order = sort_by_key(arena, smallness.items, smallness.count);
    for (uint32_t i = 0; i < islands.count; i++) {
        const Piece *island = islands.items[order[i]];
        if (!slivers.is_sliver[island->index]) {
            continue;
        }
        IslandSearch search = {pieces, slivers.is_sliver, island};
        Point from = piece_inner_pixel(island);
        int64_t reach = map->island_reach;
        if (runmap_nearest(&pieces->map, from, reach, is_host, &search).run != NONE) {
            slivers.in_archipelago[island->index] = true;
        } else if (roles[island->index] != WAS_SLIVER) {
            // A rock gets a location only for a cluster, and not as the fringe of other ground.
            slivers.is_sliver[island->index] =
                !island->is_large &&
                (touches_ground(pieces, touching, island, 1) ||
                 runmap_nearest(&pieces->map, from, reach, is_other_land, &search).run == NONE);
        }
    }
    return slivers;
}
