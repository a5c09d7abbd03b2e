// Reports the overrides that the finished hierarchy does not obey.
#pragma once

#include "compile/hierarchy/matched_map.h"
#include "compile/input/overrides.h"

// One that held before is a warning, since an edit has overtaken it. One that never did is an
// error.
void overrides_check(Arena *arena, const CompileInput *input, const Overrides *overrides,
                     const MatchedMap *map, Diagnostics *diags);
