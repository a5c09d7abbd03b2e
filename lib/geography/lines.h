// Turns the stairs of traced borders into straight lines that lose no pixel.
#pragma once

#include "geography/trace.h"
#include "model/geography.h"

// The middle of a pixel side that a border runs along, in half pixels, and which way it runs.
typedef struct {
    Point at, step;
} Portal;

typedef struct {
    Arena *arena;
    VEC(BorderLine) lines; // with the sides and the direction of their traces
    VEC(Point) points;
    VEC(Portal) portals; // of the latest border
} Lines;

// `runs` is the count of the traced map's, and only saves regrowing.
Lines lines_begin(Arena *arena, uint32_t runs);

void lines_add_simplified(Lines *lines, const Trace *trace);

// With every corner, and steps of any length.
void lines_add_exact(Lines *lines, const Trace *trace);

// Once the sides of the lines are values, of which the lesser is below `count`. Those with the same
// sides stay in `order`, or with none as they are.
BorderLines lines_finish(Lines *lines, const uint32_t *order, uint32_t count);
