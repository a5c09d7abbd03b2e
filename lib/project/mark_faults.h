// Writes the picture that --mark-faults asks for.
#pragma once

#include "source/surface.h"

// It is written whether or not the build goes on, but never over one of the build's inputs.
void mark_faults(Arena *arena, const char *path, const MapFile *map, const char *ledger,
                 const Surface *surface, int threads, Diagnostics *diags);
