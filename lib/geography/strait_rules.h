// The straits that the designer adds and removes.
#pragma once

#include "geography/shores.h"
#include "ledger/ledger.h"
#include "model/geography.h"
#include "model/map_file.h"

// Changes the straits that were found as the map file says, and puts them in their order.
// The ledger only tells a key that is gone from one that never was.
void strait_rules_apply(Arena *arena, const Shores *shores, const MapFile *map,
                        const Ledger *ledger, Geography *geography, Diagnostics *diags);
