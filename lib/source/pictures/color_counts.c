#include "source/pictures/color_counts.h"

#include "base/sort.h"

void census_add(Census *census, Run run, int32_t y) {
    uint32_t at = table_add_number(&census->index, run.value, census->colors.count);
    if (at == census->colors.count) {
        PUSH(census->index.arena, census->colors, (ColorCount){run.value, 0, {run.x0, y}});
    }
    census->colors.items[at].pixels += (uint32_t)(run.x1 - run.x0);
}

ColorCount *census_ranking(Arena *arena, const Census *census) {
    uint32_t count = census->colors.count;
    uint64_t *keys = NEW_RAW(census->index.arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = UINT32_MAX - census->colors.items[i].pixels;
    }
    const uint32_t *order = sort_by_key(census->index.arena, keys, count);
    ColorCount *ranking = NEW_RAW(arena, ColorCount, count);
    for (uint32_t i = 0; i < count; i++) {
        ranking[i] = census->colors.items[order[i]];
    }
    return ranking;
}
