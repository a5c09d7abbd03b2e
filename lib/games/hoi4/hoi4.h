// What the files of this folder share.
#pragma once

#include "games/common/mod.h"
#include "model/atlas.h"

enum { CONTINENTS_FILE = FIRST_OWN_FILE, RULES_FILE, IMPASSABLE_FILE };

// For each value of the map, whether it is ground beside a sea or a sea beside ground.
// The values are rows, unless `row_of` is given.
bool *hoi4_coastal(const GameTable *table, const RunMap *map, const uint32_t *row_of);

void hoi4_fit_to_limits(GameExport *job);
void hoi4_write_files(GameExport *job);

typedef VEC(Point) CornerBlocks; // by their top left pixels

typedef struct {
    RunMap owners; // which wraps
    uint32_t corners, changed_pixels;
    CornerBlocks left; // that could not be fixed
} CornerFixes;

// Gives one pixel of each such block to a neighbor in it. No location loses its last pixel. Where
// there is a choice, none is cut in two or loses its center, and no pixel changes kind.
CornerFixes corners_fix(Arena *arena, const Atlas *atlas);
