// What the steps of a roster share.
#pragma once

#include "compile/pieces/roster.h"

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    Roster roster;
    SourceRow *rows;
    uint32_t count;
    int64_t *pixels; // by row
    Point *corners;  // by row: its first pixel
    Diagnostics *diags;
} Roll;

// The painted location at a point, or NONE.
static inline uint32_t roll_row_at(const Roll *roll, Point point) {
    uint32_t value = runmap_at(&roll->roster.surface.paint, point);
    return value != NONE && roll->rows[paint_row(value)].is_location ? paint_row(value) : NONE;
}

// Whether the row is a location on the map that has no record yet.
static inline bool roll_is_open(const Roll *roll, uint32_t row) {
    return row != NONE && roll->rows[row].is_location && roll->pixels[row] &&
           roll->roster.record_of[row] == NONE;
}

// Finds the origins of new rows, and gives unlisted ones the kind and parents of their past.
void roll_fill_in(Roll *roll);
