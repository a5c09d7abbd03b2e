// locations.png: each location in its own color, as 8-bit RGB.
#pragma once

#include "compile/atlas.h"

Slice locations_png(Arena *arena, const Atlas *atlas, int threads);
