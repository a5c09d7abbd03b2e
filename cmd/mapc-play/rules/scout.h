// Finds routes and targets for armies. Its answers owe nothing to what it was asked before.
#pragma once

#include "rules/schema.h"

// Each thread needs its own.
typedef struct Scout Scout;

// NULL if memory ran out.
Scout *scout_create(const MapcPack *pack);
void scout_destroy(Scout *scout);

enum { LAND_COST = 2 }; // for each pixel

// What a step costs: more by sea, and more again to embark. It depends on the map alone, so an army
// that asks its way anew at each location never goes round in circles.
uint32_t step_cost(const MapcPack *pack, MapcPlace from, MapcNeighbor to);

// Good until the scout's next route.
MapcPath scout_route(Scout *scout, MapcPlace from, MapcPlace to);

// One of the nearest land locations that the army's realm does not own, or none.
MapcPlace scout_target(Scout *scout, const Board *board, uint32_t army);
