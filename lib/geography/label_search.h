// Finds the middle of about the largest circle that fits in a place.
#pragma once

#include "base/geometry.h"

// The pixels x0 to x1 - 1 of a row.
typedef struct {
    uint16_t x0, x1, y;
} LabelSpan;

typedef struct ColumnRange ColumnRange;
typedef struct SeenRow SeenRow;

// Room to work in, for one place after another.
typedef struct {
    Canvas canvas;
    ColumnRange *ranges;
    SeenRow *rows;
} LabelSearch;

LabelSearch label_search_begin(Arena *arena, Canvas canvas, uint32_t most_spans);

// The place is seen on the rows that end in `shift` zero bits. It has at least one span there, and
// they come against reading order.
Point label_search(const LabelSearch *search, const LabelSpan *spans, uint32_t count,
                   int32_t shift);
