// The map that a ledger stands for, with no sources and no build at hand.
#pragma once

#include "output/packing/stored.h"

// Its places, names and pixels are those of the build that wrote the last revision. What a merge
// has left open is filled in. False after an error. The ledger must outlive the map.
bool stored_map_of_ledger(Arena *arena, const char *name, const Ledger *ledger, StoredMap *map,
                          Diagnostics *diags);
