// The map's terrains in the words of a game.
#pragma once

#include "games/entries/new_rows.h"

// Whether it is passable land to which the map gives a terrain.
bool terrain_is_stated(const GameExport *job, uint32_t row);

// The game's word for that terrain, or else the usual one of the row's kind. A terrain that we do
// not know keeps its name, since it may be the mod's own. For EU5, this is the topography.
const char *terrain_of_row(const GameExport *job, uint32_t row);

const char *terrain_eu5_vegetation(const GameExport *job, uint32_t row);

// Makes the overrides in EU4's terrain.txt those of a generated map.
void terrain_write_eu4(const GameExport *job, GameFile *file);
