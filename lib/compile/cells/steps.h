// The steps that only this stage calls.
#pragma once

#include "compile/cells/voronoi.h"
#include "compile/cells/waves.h"
#include "model/surface.h"

// Lines that are joined by sides or corners, with gaps between them. A value, from 1 to 255, says
// how steeply the ground falls on both sides.
RunMap ridges_find(Arena *arena, const Elevation *elevation, Canvas canvas, int threads);

// As voronoi(), but a cell may be in several parts. `box` holds the shape and the sites.
RunMap curved_cells(Arena *arena, WaveStyle style, const RunMap *shape, Box box, const Site *sites,
                    uint32_t count, bool crosses_seam);

// A copy of `cells` in which the barriers, and what the cells give up beyond them, are NONE.
RunMap barrier_clear(Arena *arena, const RunMap *cells, const RunMap *barriers,
                     const Point *centers, uint32_t count);

// A copy with the ground shared out anew. It may have fragments, and runs that are NONE.
RunMap barrier_snap(Arena *arena, const RunMap *cells, const RunMap *barriers, const Point *centers,
                    uint32_t count);

// A pixel that is in no 2 x 2 block of its own cell goes to a cell that it makes such a block with.
// Sites stay. This may cut a cell in two. False if nothing changed.
bool smooth_cells(Arena *arena, RunMap *cells, const Site *sites, uint32_t count);
