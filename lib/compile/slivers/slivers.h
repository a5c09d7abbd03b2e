// Decides which pieces get locations of their own. The others are slivers, and will join one.
#pragma once

#include "compile/gazetteer/gazetteer_place.h"

// Each has an entry for every piece.
typedef struct {
    bool *is_sliver;
    bool *in_archipelago; // a sliver that is to join land of its area, and not impassable ground
} Slivers;

// Size decides first. Then the map's `archipelago` gathers tiny islands, an important entry of the
// gazetteer gets a location under it, and so does named land that would else have none. A piece
// with held ground is cut into cells however small it is.
Slivers slivers_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                     const Pieces *pieces, const HeldGround *held,
                     const PlacedGazetteer *gazetteer);

// What the outlines show of a small piece that no edit has changed.
typedef enum { WAS_UNKNOWN, WAS_LOCATION, WAS_SLIVER } PastRole;

// The slivers by size alone. Among islands under the map's `island_pixels`, only those get a
// location that hold a center already, or have no other land of their area within `island_reach`.
Slivers archipelago_slivers(Arena *arena, const MapFile *map, const Pieces *pieces,
                            const bool *has_center, const PastRole *roles);
