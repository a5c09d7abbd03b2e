// Lays the features of one layer side by side.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/vectors/polygon_raster.h"

// A full map of paint_value(), with NONE where no row has a span. Of rows that overlap, the one
// with the fewest pixels shows, so an enclave needs no hole. Their order never decides.
RunMap feature_overlap_paint(Arena *arena, Arena *scratch, Canvas canvas, SourceRows rows,
                             const RowSpans *spans_of_row);
