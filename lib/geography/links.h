// What sort of step leads from each location to each of its neighbors.
#pragma once

#include "model/geography.h"

// A LinkType for each link. `rivers` has no runs on a map without any.
uint8_t *links_classify(Arena *arena, const Atlas *atlas, const RunMap *rivers);

// Disjoint sets of the locations, in which neighbors are joined if both are of the `kinds`.
// Bit k of those stands for the Kind k.
uint32_t *links_join(Arena *arena, const Atlas *atlas, uint32_t kinds);
