// Looks for what would break a game.
#pragma once

#include "base/diag.h"
#include "model/geography.h"

// Fills in the geography's `warned`, and sums each sort up in one warning. It needs the straits.
void map_warnings_find(Arena *arena, const Atlas *atlas, int32_t usual_width, Geography *geography,
                       Where where, Diagnostics *diags);
