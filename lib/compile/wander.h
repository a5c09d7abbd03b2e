// Makes straight borders wander. A pixel takes the cell that lies a little way off, in a direction
// that noise gives for its position.
#pragma once

#include "base/grid.h"
#include "compile/voronoi.h"

typedef struct Noise Noise;

// `strength` is from 1 to 100. The noise is measured from `origin`, so that it stays with the
// ground when the canvas is extended. It ignores the map's seed, which must not move a border.
const Noise *wander_noise(Arena *arena, uint32_t strength, Point origin);

// As voronoi(), but a cell may be in several parts. Each site's pixel is in its own cell.
RunMap wander_cells(Arena *arena, const Noise *noise, const RunMap *shape, Box box,
                    const Site *sites, uint32_t count, bool crosses_seam);
