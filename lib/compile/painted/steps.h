// The steps of painted_match().
#pragma once

#include "compile/painted/painted_match.h"

// What is left of a place counts as crumbs below this part of it.
enum { CRUMBS = 16 };

// Of the unmatched records that look the same as a row, the first.
typedef struct {
    Table by_color, by_name;
    uint32_t painted; // for a nameless feature. Or NONE
} UnmatchedLooks;

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    const RunMap *paint;
    PaintedMatch match;
    int64_t *pixels;     // by row
    Point *first_pixels; // by row
    Table row_by_color;
    Table feature_names; // of the locations from GeoJSON, which have no colors
    // With outlines: how much of the record `a` has the paint value `b`.
    ValuePairs overlaps;
    VEC(const Record *) unmatched; // live locations, the largest first
    UnmatchedLooks looks;
    Diagnostics *diags;
} PaintedMatcher;

// Whether the row is a location on the map that has no record yet.
static inline bool row_is_unmatched(const PaintedMatcher *matcher, uint32_t row) {
    return row != NONE && matcher->match.rows[row].source->is_location && matcher->pixels[row] &&
           !matcher->match.rows[row].record;
}

// Matches the two if they may be one place. `row` may be NONE.
void painted_offer(PaintedMatcher *matcher, uint32_t row, const Record *record);

// Whether the row is a feature with the name that the location has from one.
bool row_is_namesake(const SourceRow *row, const Facts *facts);

// These match the features that lie on a namesake's ground, and those that have a record's shape.
void features_match_namesakes(PaintedMatcher *matcher);
void features_match_shapes(PaintedMatcher *matcher);

// The feature that a location came from before an edit changed it, or NONE. `under_held` has the
// names of the unmatched ones that lie under held ground.
uint32_t feature_of_edited(const PaintedMatcher *matcher, const Record *record,
                           const Table *under_held);

// The nearest unmatched namesake within `reach` of the center, or NONE.
uint32_t feature_namesake_within(const PaintedMatcher *matcher, const Facts *facts, int64_t reach);

// Sets the origins of new rows, and gives unlisted ones the kind and parents of their past.
void painted_origins_find(PaintedMatcher *matcher);

// Lets a row that names no area stay in the one that its record is in.
void painted_parents_keep(PaintedMatcher *matcher);
