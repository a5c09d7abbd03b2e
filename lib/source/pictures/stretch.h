// Scales pictures by nearest neighbor.
#pragma once

#include "base/runmap.h"

// For each of `to` pixels, which of `from` lies under its middle.
uint16_t *stretch_axis(Arena *arena, int32_t from, int32_t to);

// The other way round: for each of `from` pixels, and for their end, the first of `to` that shows
// it or a later one.
int32_t *stretch_edges(Arena *arena, int32_t from, int32_t to);

// A full map, stretched over `canvas`.
RunMap stretch_runs(Arena *arena, Arena *scratch, const RunMap *map, Canvas canvas);
