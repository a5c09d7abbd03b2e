// Tells apart the provinces of GeoJSON that share a name, as districts of real states often do.
#pragma once

#include "compile/painted/painted_match.h"

// For each row, what its province is known by in the place of its slug, or NULL. Features with one
// slug are one province unless some of them differ in kind, in the name or in a parent.
const char **province_names_find(Arena *arena, const MatchedRow *rows, uint32_t count);
