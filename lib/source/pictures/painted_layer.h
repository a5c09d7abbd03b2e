// Pictures whose colors a table explains. With no picture, only the table is read.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/pictures/sampling.h"
#include "source/tables/legend.h"

// An image layer, or one of hand-painted locations, whose unlisted rows are all land so far.
LayerPaint painted_layer_load(Arena *arena, Arena *scratch, const Layer *layer,
                              const PlacedPicture *placed, bool keeps_faults, Diagnostics *diags);

// A picture of any size. The paint holds the legend's rows, or their `values`
// unless that is NULL.
LayerPaint painted_rows_load(Arena *arena, Arena *scratch, const Layer *layer, Legend *legend,
                             const uint32_t *values, const PlacedPicture *placed,
                             Diagnostics *diags);

// The terrain. The paint holds indexes of `names`, and has no rows.
LayerPaint painted_terrain_load(Arena *arena, Arena *scratch, const Layer *terrain,
                                const PlacedPicture *placed, Strings *names, Diagnostics *diags);
