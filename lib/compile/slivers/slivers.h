// Decides which pieces get locations of their own. The others are slivers, and will join one.
#pragma once

#include "compile/gazetteer/gazetteer_place.h"

// Each has an entry for every piece.
typedef struct {
    bool *is_sliver;
    bool *in_archipelago; // a sliver that is to join land of its area, and not impassable ground
    bool *is_scrap;       // a sliver by "min_area", which is to join ground of its region
} Slivers;

// What a piece is held against to tell a scrap. Both are 0 for a map without "min_area".
typedef struct {
    int64_t usual_size;        // of a land location, in pixels
    const int64_t *usual_mass; // of one, by area
} ScrapLimits;

// Size decides first. Then the map's `archipelago` gathers tiny islands and its `min_area` scraps,
// an important entry of the gazetteer gets a location under it, and so does named land that would
// else have none. A piece with held ground is cut into cells however small it is.
Slivers slivers_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                     const Pieces *pieces, const HeldGround *held, const PlacedGazetteer *gazetteer,
                     ScrapLimits scraps);

// What the outlines show of a small piece that no edit has changed.
typedef enum { WAS_UNKNOWN, WAS_LOCATION, WAS_SLIVER } PastRole;

// The slivers by size alone. Among islands under the map's `island_pixels`, only those get a
// location that hold a center already, or have no other land of their area within `island_reach`.
Slivers archipelago_slivers(Arena *arena, const MapFile *map, const Pieces *pieces,
                            const bool *has_center, const PastRole *roles);

typedef struct {
    ScrapLimits limits;
    const PlacedGazetteer *gazetteer;
    const bool *has_center; // by piece
} ScrapEvidence;

// Makes a sliver of each small piece that touches larger ground of its region, unless it has a
// location already or is the most that its area has.
void scraps_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                 const Pieces *pieces, ScrapEvidence evidence, Slivers *slivers);
