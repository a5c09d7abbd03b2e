// Gives each pixel of a shape to the nearest site, in time that grows with runs and not pixels.
#pragma once

#include "base/runmap.h"

typedef struct {
    Point point; // no two sites share one
    uint32_t cell;
} Site;

// A map of cells with the shape's outline. Ties go by the sites' positions, never by their order.
// `crosses_seam` makes distances go round the world.
RunMap voronoi(Arena *arena, Arena *scratch, const RunMap *shape, const Site *sites, uint32_t count,
               bool crosses_seam);
