// The straits of a map by themselves, for the compiler to group locations by.
#pragma once

#include "model/geography.h"
#include "model/map_file.h"
#include "os/memo.h"

// The widest water that is crossed, in pixels. `usual_width` is that of a land location.
int32_t straits_reach(const MapFile *map, int32_t usual_width);

// Those that geography_describe() will find, before the designer adds or forbids any, and in no
// order. The atlas needs only its locations, without their keys.
Straits straits_foresee(Arena *arena, const Atlas *atlas, const MapFile *map, int threads,
                        Memo *memo);
