// Works out where the ledger's places lie on the canvas that the map has now.
#pragma once

#include "ledger/ledger.h"
#include "source/settings/map_file.h"

// By the bounds if the ledger and the map both have them, else by the map's "canvas". A canvas of
// another size with neither is an error, as is another projection, and every change is a warning.
bool reframe(Arena *arena, const Ledger *ledger, const MapFile *map, Canvas canvas, Frame *frame,
             Diagnostics *diags);
