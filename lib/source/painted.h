// An image layer: a picture whose colors a legend explains.
#pragma once

#include "source/layer_paint.h"
#include "source/picture.h"

// With no `picture`, only the legend is read. `bottom` is for the first layer of a map, where
// transparent pixels have nothing to show through to.
LayerPaint painted_load(Arena *arena, Arena *scratch, const Layer *layer, const Picture *picture,
                        bool bottom, Diagnostics *diags);
