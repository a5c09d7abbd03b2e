// The map that a ledger stands for, with no sources and no build at hand.
#pragma once

#include "output/packing/stored.h"

// Its places, names and pixels are those of the build that wrote the last revision. It is an error
// if the ledger has no outlines. The ledger must outlive the map.
bool stored_map_of_ledger(Arena *arena, const char *name, const Ledger *ledger, StoredMap *map,
                          Diagnostics *diags);
