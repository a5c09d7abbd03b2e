// What each game asks of adjacencies.csv.
#pragma once

#include "games/rules/mod_map.h"

// Checks the file as the export leaves it.
void check_adjacencies(ModMap *map);
