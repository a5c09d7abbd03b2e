// Turns a pack back into the atlas and the geography that it was made from.
#pragma once

#include "output/packing/stored.h"

// Without `wants_pixels`, the atlas's `owners` has only its canvas. The strings are the pack's own.
StoredMap unpack(Arena *arena, const char *name, const MapcPack *pack, bool wants_pixels);

DataColumns unpack_data(Arena *arena, const MapcPack *pack, MapcLevel level);
