// Weights for the sea, which make its locations smaller along coasts than in the open ocean.
#pragma once

#include "compile/pieces/pieces.h"

// `count` is the wanted number of sea locations, or 0. With the canvas, it sets how far out the
// coast is felt. Rocks too small for a location make no coast.
Weights sea_weights(Arena *arena, const Pieces *pieces, uint32_t count);
