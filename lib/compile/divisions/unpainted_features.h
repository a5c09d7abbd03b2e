// Warns of the GeoJSON features that lie within the bounds, or nowhere, and make no place.
#pragma once

#include "compile/divisions/divisions.h"

// In one message, since a small canvas leaves out hundreds.
void unpainted_features_warn(Arena *scratch, const CompileInput *input, const Divisions *divisions,
                             Diagnostics *diags);
