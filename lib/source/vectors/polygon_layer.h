// A GeoJSON layer: one row for each feature, and its pixels.
#pragma once

#include "source/layers/layer_paint.h"

// On a canvas of no width, only the rows are read.
LayerPaint polygon_layer_load(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                              Canvas canvas, Diagnostics *diags);
