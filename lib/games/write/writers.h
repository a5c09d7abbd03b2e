// Each of these adds files to a prepared release, if its game has them.
#pragma once

#include "games/write/game_export.h"

// The colors' ids or names; HOI4's continent.txt, and EU5's templates.
void write_definitions(GameExport *job);

// default.map, and the other files that are lists of locations.
void write_lists(GameExport *job);

// EU5's definitions.txt, or EU4's areas, regions, superregions and continents.
void write_hierarchy(GameExport *job);

// adjacencies.csv, HOI4's rules for them, and EU5's ports.
void write_crossings(GameExport *job);

// Writes `name = { ... }` with the rows that the kept script has in all its blocks of that name.
void write_kept_list(const GameExport *job, Text *text, Script script, const char *name);

// Reports the game's limits that the map breaks.
void check_limits(const GameExport *job, Severity severity);
