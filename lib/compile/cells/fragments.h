// A straight line may cross a bay or a border. What it cuts off from its center is a fragment, and
// goes to the cell that can walk there soonest.
#pragma once

#include "base/runmap.h"

// Sets the value of every fragment's runs to NONE. False if there is none.
bool fragments_clear(Arena *scratch, RunMap *cells, const Point *centers, uint32_t count);

// A copy in which the cleared runs are shared out, so that each cell is joined by its sides.
// Without `centers`, all cells start level. Runs that no cell can reach stay cleared.
RunMap fragments_flood(Arena *arena, Arena *scratch, const RunMap *cells, const Point *centers);
