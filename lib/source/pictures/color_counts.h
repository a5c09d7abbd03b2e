// Counts the pixels of each color.
#pragma once

#include "base/runmap.h"
#include "base/table.h"

typedef struct {
    uint32_t color; // 0xrrggbb
    uint32_t pixels;
    Point first; // in reading order
} ColorCount;

// Start one as `(ColorCounts){.index = {.arena = arena}}`.
typedef struct {
    VEC(ColorCount) colors; // by their first pixels
    Table index;
} ColorCounts;

// Runs come in reading order.
void color_counts_add(ColorCounts *counts, Run run, int32_t y);

// All the colors: the most frequent first, then by their first pixels.
ColorCount *color_counts_ranked(Arena *arena, const ColorCounts *counts);
