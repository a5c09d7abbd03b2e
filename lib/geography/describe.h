// From a compiled map to the facts that a game needs of it. No file is touched.
#pragma once

#include "geography/shores.h"
#include "ledger/ledger.h"
#include "model/edit.h"
#include "model/geography.h"
#include "model/surface.h"
#include "os/memo.h"

typedef struct {
    const Atlas *atlas;
    const Surface *surface;
    const MapFile *map;
    const Ledger *ledger; // for the links set by hand, and for keys that are not on the map
    int threads;
    Memo *memo; // or NULL
} GeographyInputs;

// It is whole even after an error, which can only be an unknown key in the map file's straits.
Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags);

// The same in two halves. The first needs no ledger, and so can run while that is revised.
typedef struct {
    Shores shores;
    BorderLines lines;
    int32_t usual_width;
    bool wants_lines; // of borders and rivers
} TracedBorders;

TracedBorders geography_trace(Arena *arena, GeographyInputs inputs, bool wants_lines);

// For a ledger that ends with these edits. Only now are the straits known, so this is where an edit
// is refused that closes a way which is not there.
Geography *geography_describe_traced(Arena *arena, GeographyInputs inputs,
                                     const TracedBorders *traced, Edits edits, Diagnostics *diags);
