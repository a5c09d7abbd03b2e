// Finds the ground that was set by hand, and that the sources have not changed since.
#pragma once

#include "compile/input/overrides.h"
#include "compile/pieces/pieces.h"

typedef struct {
    RunMap map;     // of records, with gaps. It may have no rows
    bool *holds;    // by record
    bool *in_piece; // by piece: some of it is held
} HeldGround;

// A location lets go of all its ground if most of that has changed, which is a warning.
HeldGround held_ground_find(Arena *arena, const CompileInput *input, const Pieces *pieces,
                            const Overrides *overrides, Diagnostics *diags);
