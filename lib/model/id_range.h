// Runs of location ids.
#pragma once

#include "base/arena.h"

// Far above what any game takes, and far enough below the highest id to leave room after it.
enum { MAX_RESERVED_ID = 1000000000 };

// Both ends are in it.
typedef struct {
    uint32_t first, last;
} IdRange;

typedef VEC(IdRange) IdRanges; // rising, and no two overlap

// The first that does not end before `id`, or else their count.
static inline uint32_t id_ranges_from(IdRanges ranges, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = ranges.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges.items[middle].last < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inline bool id_ranges_have(IdRanges ranges, uint32_t id) {
    uint32_t at = id_ranges_from(ranges, id);
    return at < ranges.count && ranges.items[at].first <= id;
}
