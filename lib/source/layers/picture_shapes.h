// The coasts of a picture that is finer than the map, so that its straits stay open.
#pragma once

#include "source/layers/layer_paint.h"

// `picture` is a full map of indexes of `rows`, and shows `extent`. Any other value paints nothing.
// There are no shapes under rules 1, nor unless the map has fewer pixels for the same ground.
FineShapes picture_shapes(Arena *arena, const MapFile *map, Canvas canvas, const RunMap *picture,
                          Bounds extent, SourceRows rows);
