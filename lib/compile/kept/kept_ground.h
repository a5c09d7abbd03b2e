// Lays the ledger's outlines over the pieces, and finds the part of each that keeps its key.
#pragma once

#include "compile/input/overrides.h"
#include "compile/slivers/slivers.h"

// Side-joined pixels of one outline that lie in one piece.
typedef struct {
    const Record *record;
    int64_t pixels, mass;
    int64_t unedited; // the most of them that no edit has changed, and that so count in a slip
    Point first;      // of its pixels
    uint32_t owner;   // the index of its record
    bool holds_center;
    bool is_held;   // it was set by hand, and stays its location's whatever else becomes of that
    bool is_vacant; // it has another kind now, or its location has moved or made way: as new ground
} GroundPart;

typedef struct {
    RunMap map; // the piece's shape, with indexes of parts, and NONE where there was no outline
    VEC(GroundPart) parts;
    const Record *owner; // of a sliver: the one that had most of it, or NULL
} KeptPiece;

typedef struct {
    const Piece *piece; // NULL if no part keeps the key
    const GroundPart *part;
    // How much it can take from other locations before under half of what it has and had is both.
    int64_t spare;
    bool yields; // after a merge, to a location that the other branch made on the same ground
} KeptLocation;

// Both are NULL for a ledger without outlines.
typedef struct {
    const KeptPiece *pieces;
    const KeptLocation *locations; // by record
} KeptGround;

// What the sources decide about locations, one way or another.
typedef struct {
    const PaintedMatch *painted;
    const PlacedGazetteer *gazetteer;
    const Overrides *overrides;
    const HeldGround *held;
} FixedSeeds;

// Whether they leave the outline of the record with that index no say on where it is planted.
static inline bool fixed_seeds_settle(FixedSeeds fixed, uint32_t record) {
    return fixed.painted->row_of[record] != NONE || fixed.painted->rekeyed[record] ||
           fixed.overrides->joined_to[record] || fixed.held->holds[record];
}

KeptGround kept_ground_find(Arena *arena, const CompileInput *input, const Pieces *pieces,
                            const Slivers *slivers, FixedSeeds fixed);
