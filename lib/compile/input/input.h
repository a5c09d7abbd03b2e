// What the compiler is asked to do. Every stage reads it and none changes it.
#pragma once

#include "base/grid.h"
#include "base/progress.h"
#include "ledger/ledger.h"
#include "model/surface.h"
#include "os/memo.h"

typedef struct {
    const MapFile *map;
    const Surface *surface;
    const Ledger *ledger;       // measured in the surface's frame
    bool reframed;              // its centers were converted to get there
    VEC(const Record *) redraw; // those whose ground is to be drawn afresh
    int threads;
    Progress progress;
    Memo *memo; // or NULL
} CompileInput;

// Whether the record makes way for a redraw. What is named stays, and so does the record that was
// asked for. A location that was asked for goes, named or not.
bool input_redraws(const CompileInput *input, const Record *record);

// Their centers, with their records' indexes.
Grid grid_of_live_locations(Arena *arena, const Ledger *ledger);
