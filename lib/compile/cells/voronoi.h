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

// The same for all of a box, with the index of each site in the place of its cell.
RunMap voronoi_of_box(Arena *arena, Canvas canvas, Box box, const Site *sites, uint32_t count,
                      bool crosses_seam);

// A copy in which the pixel of each site, if the map has it, belongs to that site's cell.
RunMap stamp_sites(Arena *arena, const RunMap *cells, const Site *sites, uint32_t count);
