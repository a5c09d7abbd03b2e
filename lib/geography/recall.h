// What can be told of the geography of a map that was read back, with no sources at hand.
#pragma once

#include "ledger/ledger.h"
#include "model/geography.h"
#include "model/map_file.h"

// Only the links that were set by hand, in `link_types`, `straits` and `hand_links`.
Geography *geography_recall_links(Arena *arena, const Atlas *atlas, const Ledger *ledger);

// Finds the warnings again, as a build by that map file would. It needs all straits and links.
void geography_recall_warnings(Arena *arena, const Atlas *atlas, const MapFile *map,
                               Geography *geography);
