// Takes the spikes, threads and one-pixel necks off cells.
#pragma once

#include "compile/cells/voronoi.h"

// A pixel that is in no 2 x 2 block of its own cell goes to a cell that it makes such a block with.
// Sites stay. This may cut a cell in two. False if nothing changed.
bool smooth_cells(Arena *arena, RunMap *cells, const Site *sites, uint32_t count);
