// From a compiled map to the facts that a game needs of it. No file is touched.
#pragma once

#include "ledger/ledger.h"
#include "model/edit.h"
#include "model/geography.h"
#include "model/surface.h"

typedef struct {
    const Atlas *atlas;
    const Surface *surface;
    const MapFile *map;
    const Ledger *ledger; // for the links set by hand, and for keys that are not on the map
    int threads;
    bool without_lines; // leaves `borders` empty, for a map that is only shown
} GeographyInputs;

// It is whole even after an error, which can only be an unknown key in the map file's straits.
Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags);

// The same for a ledger that ends with these edits. Only now are the straits known, so this is
// where an edit is refused that closes a way which is not there.
Geography *geography_describe_edited(Arena *arena, GeographyInputs inputs, Edits edits,
                                     Diagnostics *diags);
