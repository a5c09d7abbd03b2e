// Refuses a surface that is past the limits, before the compiler spends time and memory on it.
#pragma once

#include "model/surface.h"

// A row's name or key that is too long is also taken out, so that no later message quotes it.
void limit_check_names(Arena *scratch, const MapFile *map, Surface *surface, Diagnostics *diags);

// For a picture whose reader stopped adding runs once it was past MAX_RUNS.
bool limit_check_runs(const RunMap *picture, const char *path, Diagnostics *diags);

void limit_check_paint(Arena *scratch, const MapFile *map, const RunMap *paint, Diagnostics *diags);
