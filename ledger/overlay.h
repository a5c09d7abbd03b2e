// Lays the maps of two states of a ledger over each other, to tell which ground changed hands.
#pragma once

#include "ledger/ledger.h"

// Full maps on one canvas. Their values are the location records of the older ledger and of the
// newer one, or NONE.
typedef struct {
    RunMap before, after;
    bool reframed; // the canvas changed: what only one of the maps has is neither lost nor gained
} MapPair;

typedef struct {
    Shares shares;        // of a new or a retired key, without their `whole`
    int64_t lost, gained; // the pixels of a location that is on both maps
} GroundChange;

// One for each record of `after`.
GroundChange *overlay_maps(Arena *arena, const Ledger *before, const Ledger *after,
                           const MapPair *maps);
