// The steps that carry a save's amounts to the keys of today, whatever the amounts are.
#pragma once

#include "loaded.h"

// The key `from` gives part / whole of what it has by then to the key `to`.
typedef struct {
    uint32_t from, to;
    uint32_t part, whole; // 0 < part <= whole
} Move;

typedef struct {
    Move *items;
    size_t count, capacity;
} Moves;

// For the keys of `level`, in a save that was made at the revision numbered `saved`. Allocates
// `capacity` items, which are to be released after a failure too.
bool mapc__plan_moves(const MapcPack *pack, MapcLevel level, uint32_t saved, Moves *moves,
                      MapcError *error);
