// Reads all the sources of a map, and paints them into one surface.
#pragma once

#include "model/surface.h"
#include "source/map_file.h"

// Reports every fault that it can find, and returns false if there was one. Even then `rows` holds
// the rows that could be read, so that their names can be checked in the same run.
bool surface_load(Arena *arena, const MapFile *map, int threads, Surface *surface,
                  Diagnostics *diags);
