// Puts the gazetteer's places and the map file's pins on the canvas.
#pragma once

#include "model/surface.h"

// Fills in the surface's `gazetteer`. On a canvas of no width the file is only checked.
void gazetteer_project(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                       Surface *surface, Diagnostics *diags);
