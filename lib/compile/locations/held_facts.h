// The facts of the locations whose ground is set by hand.
#pragma once

#include "compile/locations/place.h"
#include "compile/pieces/pieces.h"

// Measures those of `places` that are `by_hand`, whole, and notes what the sources have under them.
void held_facts_add(Arena *arena, const CompileInput *input, const Pieces *pieces,
                    const RunMap *owners, Place *places, uint32_t count);
