// What sort of step leads from each location to each of its neighbors.
#pragma once

#include "model/geography.h"

// A LinkType for each link. `rivers` has no runs on a map without any.
uint8_t *links_classify(Arena *arena, const Atlas *atlas, const RunMap *rivers);

// The index of the link between two locations, or NONE.
uint32_t links_find(Adjacency neighbors, uint32_t from, uint32_t to);

// Disjoint sets of the locations, in which neighbors are joined if both are of the `kinds`.
// Bit k of those stands for the Kind k.
uint32_t *links_join(Arena *arena, const Atlas *atlas, uint32_t kinds);
