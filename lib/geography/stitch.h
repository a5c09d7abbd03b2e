// Puts together the borders that were traced a band at a time. Each band starts with the last row
// of the one before, so a piece that is cut off shares its last pixel side with the next.
#pragma once

#include "geography/trace.h"

typedef struct {
    Trace trace;
    bool is_cut[2]; // at its start, and at its end
} BorderPiece;

typedef VEC(BorderPiece) BorderPieces;

// A tip is 2 * piece for its start, and one more for its end.
typedef struct {
    BorderPieces pieces;
    uint32_t *meets; // for each tip, the other one on its pixel side, or NONE
    Indexes starts;  // a tip of each border
} Stitches;

Stitches stitches_find(Arena *arena, BorderPieces pieces);

// Visits the borders of the starts from `first` to `end` - 1.
void stitches_follow(Arena *arena, const Stitches *stitches, uint32_t first, uint32_t end,
                     TraceVisitor *visit, void *context);
