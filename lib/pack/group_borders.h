// The neighbors of the places above the locations, from those of the locations. The writer stores
// them in the pack, and the loader works them out for a pack that lacks them.
#pragma once

#include "format.h"

// As the section `nearby` has it.
typedef struct {
    uint32_t end, sides;
} GroupBorder;

typedef struct {
    uint32_t *at;
    GroupBorder *borders;
    size_t at_count, capacity;
} GroupBorders;

// Sets `near_at` and `nearby`. Their memory is `found`, which is to be released after a failure
// too.
bool mapc__find_group_borders(PackColumns *columns, const MapcAllocator *allocator,
                              GroupBorders *found, MapcError *error);

void mapc__release_group_borders(const GroupBorders *found, const MapcAllocator *allocator);
