// Reads a finished map back: from its pack, from its hierarchy.json and locations.png, or from its
// ledger.
#pragma once

#include "output/packing/unpack.h"
#include "project/files/file_ref.h"

// `build` is an output folder, a pack or a ledger. Without `wants_pixels`, locations.png is never
// needed, and the atlas's `owners` has only its canvas.
bool stored_map_read(Arena *arena, const FileRef *build, bool wants_pixels, StoredMap *map,
                     Diagnostics *diags);
