// Gives the pixels that no layer covers to the sea.
#pragma once

#include "base/runmap.h"

// In a full map of paint_value(), each NONE takes the value of the nearest pixel of sea: of equally
// near ones the westernmost, then the northernmost. If there is no sea, it takes `spare_sea`.
RunMap sea_fill(Arena *arena, const RunMap *paint, uint32_t spare_sea);
