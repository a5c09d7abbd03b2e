// Which places touch, and along how many pixel sides.
#pragma once

#include "model/atlas.h"

// The map's values are below `count`.
Adjacency adjacency_of_map(Arena *arena, const RunMap *map, uint32_t count);

// The same, for a large map.
Adjacency adjacency_on_threads(Arena *arena, const RunMap *map, uint32_t count, int threads);

// A map that differs from an older one in some rows, and in how its places are numbered.
typedef struct {
    const RunMap *before, *after; // full maps
    const bool *is_changed;       // by row
    const uint32_t *index_of;     // for each old place. NONE if it is gone
    uint32_t old_count, count;
} MapRevision;

// That of the newer map, from that of the older. It reads only the rows around the changed ones.
Adjacency adjacency_revise(Arena *arena, Adjacency known, const MapRevision *revision);

// The adjacency of groups of places. `group_of` has an entry for each of `count` places.
Adjacency adjacency_contract(Arena *arena, Adjacency places, const uint32_t *group_of,
                             uint32_t count, uint32_t group_count);

// Only the links between two of the first `count` places that have the same label.
Adjacency adjacency_within(Arena *arena, Adjacency places, const uint32_t *label, uint32_t count);

// The index of the link between two places, or NONE.
uint32_t adjacency_find(Adjacency neighbors, uint32_t from, uint32_t to);

// One number for two places, in either order.
static inline uint64_t adjacency_pair(uint32_t one, uint32_t other) {
    return (uint64_t)MIN(one, other) << 32 | MAX(one, other);
}

#define FOR_LINKS(link, adjacency, place)                                   \
    for (const Link *(link) = (adjacency).links + (adjacency).first[place]; \
         (link) < (adjacency).links + (adjacency).first[(place) + 1]; (link)++)
