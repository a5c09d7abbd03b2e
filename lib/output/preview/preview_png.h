// preview.png: the map as a political atlas would print it, for people to look at.
#pragma once

#include "model/atlas.h"
#include "os/memo.h"

// As large as the map, or a whole multiple of that if the map is very small.
Slice preview_png(Arena *arena, const Atlas *atlas, int threads, Memo *memo);
