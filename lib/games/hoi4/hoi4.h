// What the files of this folder share.
#pragma once

#include "games/common/game_files.h"

enum { CONTINENTS_FILE = FIRST_OWN_FILE, RULES_FILE, IMPASSABLE_FILE };

// For each value of the map, whether it is ground beside a sea or a sea beside ground.
// The values are rows, unless `row_of` is given.
bool *hoi4_coastal(const GameTable *table, const RunMap *map, const uint32_t *row_of);

void hoi4_fit_to_limits(GameExport *job);
void hoi4_write_files(GameExport *job);
