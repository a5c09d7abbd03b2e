#include "base/index_set.h"

#include <stdlib.h>

static int by_size(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

Indexes sort_unique(Arena *arena, Indexes numbers) {
    if (!numbers.count) {
        return (Indexes){0};
    }
    Indexes set = {arena_copy(arena, numbers.items, numbers.count, sizeof(uint32_t)), 1,
                   numbers.count};
    qsort(set.items, numbers.count, sizeof(uint32_t), by_size);
    for (uint32_t i = 1; i < numbers.count; i++) {
        if (set.items[i] != set.items[set.count - 1]) {
            set.items[set.count++] = set.items[i];
        }
    }
    return set;
}

uint32_t indexes_below(Indexes rising, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = rising.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (rising.items[middle] < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
