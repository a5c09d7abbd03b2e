// Finds the places that the map file's targets name.
#pragma once

#include "compile/pieces/pieces.h"

typedef struct {
    const Division *division; // NULL if the target names none
    Kind kind;                // of the locations that it counts
} TargetPlace;

// One for each target. A place with any ground counts its land, and another its seas or else lakes.
TargetPlace *targets_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                          const Pieces *pieces);

// Reports each target that names no place, or the place of another. Quotas need all to be sound.
void targets_check(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, Diagnostics *diags);
