// A map's runs in few bytes, for web/script/raster.js to read.
#pragma once

#include "base/runmap.h"
#include "base/text.h"

// `owners` is a full map.
Slice rows_encode(Arena *arena, const RunMap *owners);
