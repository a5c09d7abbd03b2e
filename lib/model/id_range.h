// Runs of location ids.
#pragma once

#include "base/arena.h"

// Far above what any game takes, and far enough below the highest id to leave room after it.
enum { MAX_RESERVED_ID = 1000000000 };

// Both ends are in it.
typedef struct {
    uint32_t first, last;
} IdRange;

typedef VEC(IdRange) IdRanges;

static inline bool id_ranges_have(IdRanges ranges, uint32_t id) {
    FOR_EACH (range, ranges) {
        if (id >= range->first && id <= range->last) {
            return true;
        }
    }
    return false;
}
