// Finds where a newly painted color took its ground from. The second half of painted_match().
#pragma once

#include "compile/painted/painted_match.h"

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    const RunMap *paint;
    PaintedMatch match;
    int64_t *pixels;     // by row
    Point *first_pixels; // by row
    Table row_by_color;
    // With outlines: how much of the record `a` has the paint value `b`.
    ValuePairs overlaps;
    VEC(const Record *) unmatched; // live locations, the largest first
    Diagnostics *diags;
} PaintedMatcher;

// Whether the row is a location on the map that has no record yet.
static inline bool row_is_unmatched(const PaintedMatcher *matcher, uint32_t row) {
    return row != NONE && matcher->match.rows[row].source->is_location && matcher->pixels[row] &&
           !matcher->match.rows[row].record;
}

// Sets the origins of new rows, and gives unlisted ones the kind and parents of their past.
void painted_origins_find(PaintedMatcher *matcher);

// Lets a row that names no area stay in the one that its record is in.
void painted_parents_keep(PaintedMatcher *matcher);
