// What the files of this folder share.
#pragma once

#include "games/common/game_files.h"

enum { CONTINENTS_FILE = FIRST_OWN_FILE, RULES_FILE, IMPASSABLE_FILE };

// For each value of the map, whether it is ground beside a sea or a sea beside ground.
bool *hoi4_coastal(Arena *arena, const RunMap *map, const Kind *kinds, uint32_t count);

void hoi4_fit_to_limits(GameExport *job);
void hoi4_write_files(GameExport *job);
