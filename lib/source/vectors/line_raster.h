// Draws the lines of a GeoJSON file one pixel wide, joined by sides or corners.
#pragma once

#include "base/runmap.h"
#include "model/rivers.h"
#include "source/settings/map_file.h"

// Each gives a full map that is 0 off the lines. On a canvas of no width the file is only checked.

// The map's rivers, by their size. Where they meet, the larger shows. `lines` gets what was drawn.
RunMap line_raster_rivers(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                          RiverLines *lines, Diagnostics *diags);

// Lines and the outlines of polygons, as 1.
RunMap line_raster_borders(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                           Canvas canvas, Diagnostics *diags);
