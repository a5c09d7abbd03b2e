// From a compiled map to the facts that a game needs of it. No file is touched.
#pragma once

#include "geography/bands.h"
#include "geography/shores.h"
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
    Memo *memo; // or NULL. With one, a geography lasts only until the next round has ended
} GeographyInputs;

// It is whole even after an error, which can only be an unknown key in the map file's straits.
Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags);

// The same in two halves. The first needs no ledger, and so can run while that is revised.
typedef struct {
    Bands bands;
    Shores shores;
    BorderLines lines;
    Straits straits; // before the designer adds or forbids any
    int32_t usual_width, strait_reach;
    bool wants_lines; // of borders and rivers
} TracedBorders;

TracedBorders geography_trace(Arena *arena, GeographyInputs inputs, bool wants_lines);

// For a ledger that ends with these edits. This is where an edit is refused that closes a way which
// is not there.
Geography *geography_describe_traced(Arena *arena, GeographyInputs inputs,
                                     const TracedBorders *traced, Edits edits, Diagnostics *diags);
