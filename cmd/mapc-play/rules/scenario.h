// Sets up a new game on an empty board.
#pragma once

#include "rules/schema.h"

#include <stdio.h>

// From a file of keys. A line for each retired or dormant key goes to `notes`.
bool scenario_read(const Board *board, const char *path, FILE *notes, MapcFault *fault);

// From the board's seed, on any map.
bool scenario_generate(const Board *board, MapcFault *fault);
