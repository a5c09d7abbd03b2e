// The keys that are off the map, in the order that the outputs give them.
#pragma once

#include "ledger/ledger.h"

// The records of a level that are retired or dormant, by key.
Indexes former_keys_list(Arena *arena, const Ledger *ledger, Level level);
