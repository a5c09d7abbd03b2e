// Makes straight borders wander. A pixel takes the cell that lies a little way off, in a direction
// that noise gives for its position.
#pragma once

#include "base/grid.h"
#include "compile/cells/noise.h"
#include "compile/cells/voronoi.h"

// As voronoi(), but a cell may be in several parts. Each site's pixel is in its own cell.
RunMap wander_cells(Arena *arena, const Noise *noise, const RunMap *shape, Box box,
                    const Site *sites, uint32_t count, bool crosses_seam);
