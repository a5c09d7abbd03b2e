// From a compiled map to the facts that a game needs of it. No file is touched.
#pragma once

#include "ledger/ledger.h"
#include "model/geography.h"
#include "model/surface.h"

typedef struct {
    const Atlas *atlas;
    const Surface *surface;
    const MapFile *map;
    const Ledger *ledger; // for the links set by hand, and for keys that are not on the map
    int threads;
} GeographyInputs;

// It is whole even after an error, which can only be an unknown key in the map file's straits.
Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags);
