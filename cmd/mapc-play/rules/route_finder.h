// Finds routes and targets for armies. Its answers owe nothing to what it was asked before.
#pragma once

#include "rules/schema.h"

// Each thread needs its own.
typedef struct RouteFinder RouteFinder;

// NULL if memory ran out.
RouteFinder *route_finder_create(const MapcPack *pack);
void route_finder_destroy(RouteFinder *finder);

enum { LAND_COST = 2 }; // for each pixel

// What a step costs: more by sea, and more again to embark. It depends on the map alone, so an army
// that asks its way anew at each location never goes round in circles.
uint32_t step_cost(const MapcPack *pack, MapcPlace from, MapcNeighbor to);

// Good until the finder's next route.
MapcPath route_to_goal(RouteFinder *finder, MapcPlace from, MapcPlace to);

// One of the nearest land locations that the army's realm does not own, or none.
MapcPlace route_pick_target(RouteFinder *finder, const Board *board, uint32_t army);
