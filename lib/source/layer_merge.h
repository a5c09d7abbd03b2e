// Makes one surface of a map's layers.
#pragma once

#include "os/memo.h"
#include "source/layers/layer_paint.h"

// Lists the layers' rows in the surface. Hand-painted rows of one color become one, so each of the
// lists that it returns says where a layer's rows went.
uint32_t **layer_merge_rows(Arena *arena, Arena *scratch, const MapFile *map,
                            const LayerPaint *layers, Surface *surface, Diagnostics *diags);

// Fills in the surface's `paint` and `borders`, and guesses the kinds of unlisted rows. The
// layers live in `arena`, and are used up.
void layer_merge_paint(Arena *arena, Arena *scratch, const MapFile *map, const LayerPaint *layers,
                       uint32_t *const *row_numbers, int threads, Memo *memo, Surface *surface,
                       Diagnostics *diags);
