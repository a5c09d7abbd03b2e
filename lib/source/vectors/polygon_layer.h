// A GeoJSON layer: one row for each feature, and its pixels.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/vectors/polygon_raster.h"

// On a canvas of no width, only the rows are read.
LayerPaint polygon_layer_load(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                              Canvas canvas, int threads, Diagnostics *diags);

// A full map of paint_value(), with NONE where no row has a span. Of rows that overlap, the one
// with the fewest pixels shows, so an enclave needs no hole. Their order never decides.
RunMap feature_overlap_paint(Arena *arena, Arena *scratch, Canvas canvas, SourceRows rows,
                             const RowSpans *spans_of_row);
