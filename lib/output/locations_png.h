// locations.png: each location in its own color, as 8-bit RGB.
#pragma once

#include "model/atlas.h"

Slice locations_png(Arena *arena, const Atlas *atlas, int threads);
