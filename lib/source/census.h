// Counts the pixels of each color.
#pragma once

#include "base/runmap.h"
#include "base/table.h"

typedef struct {
    uint32_t color; // 0xrrggbb
    uint32_t pixels;
    Point first; // in reading order
} ColorCount;

// Start one as `(Census){.index = {.arena = arena}}`.
typedef struct {
    VEC(ColorCount) colors; // by their first pixels
    Table index;
} Census;

// Runs come in reading order.
static inline void census_add(Census *census, Run run, int32_t y) {
    uint32_t at = table_add_number(&census->index, run.value, census->colors.count);
    if (at == census->colors.count) {
        PUSH(census->index.arena, census->colors, (ColorCount){run.value, 0, {run.x0, y}});
    }
    census->colors.items[at].pixels += (uint32_t)(run.x1 - run.x0);
}
