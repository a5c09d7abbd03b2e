#include "source/pictures/color_counts.h"

#include "base/sort.h"

void color_counts_add(ColorCounts *counts, Run run, int32_t y) {
    uint32_t at = table_add_number(&counts->index, run.value, counts->colors.count);
    if (at == counts->colors.count) {
        PUSH(counts->index.arena, counts->colors, (ColorCount){run.value, 0, {run.x0, y}});
    }
    counts->colors.items[at].pixels += (uint32_t)(run.x1 - run.x0);
}

ColorCount *color_counts_ranked(Arena *arena, const ColorCounts *counts) {
    uint32_t count = counts->colors.count;
    uint64_t *keys = NEW_RAW(counts->index.arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = UINT32_MAX - counts->colors.items[i].pixels;
    }
    return sort_items(arena, counts->colors.items, sizeof(ColorCount), keys, count);
}
