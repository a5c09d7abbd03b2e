// A map as a server sends it to the page.
#pragma once

#include "output/packing/unpack.h"

// For web/script/unpack.js: the size of the tables in four bytes, low first, the tables, and the
// numbers.
Slice served_map(Arena *arena, const StoredMap *map, int threads);
