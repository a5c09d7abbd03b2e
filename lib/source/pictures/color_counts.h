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
void census_add(Census *census, Run run, int32_t y);

// All the colors: the most frequent first, then by their first pixels.
ColorCount *census_ranking(Arena *arena, const Census *census);
