// One piece, with the seeds of its locations and the cells that grow from them.
#pragma once

#include "compile/cells/cells.h"
#include "compile/kept/kept_ground.h"

typedef struct {
    Point center;
    const Record *record;     // NULL for a new one
    const Record *origin;     // of a new one: in whose cell it was drawn, or NULL
    const PlacedEntry *entry; // that it was planted for, or the best in its cell. Or NULL
    int64_t pixels, mass;     // of its cell
    // These three concern a ledger with outlines.
    int64_t kept_pixels;    // that it has in the piece's `kept`
    int64_t spare;          // the pixels that it can take from other locations before its key slips
    const GroundPart *part; // that it starts with, or NULL
    bool stepped;           // its old center was painted over
    bool must_stay;         // an override or an edit names it, so it is never thinned out
    bool is_province_center;
    bool is_reweighed; // its center has another weight than its record
    bool outgrown;     // its cell has gained much ground
    bool has_room;     // new seeds may be drawn in its cell
    bool crowded;      // it may be thinned out
    bool redrawn;
    // These concern outlines too.
    bool may_slip;     // the designer asks for more change than half of its ground allows
    bool is_spared;    // thinning it out would swamp a neighbor
    bool lost_center;  // its cell does not hold `center`, and is to get another
    bool is_held;      // its ground was set by hand
    bool is_annex;     // it only adds to the location of its record, if that has another cell
    bool wants_halves; // when it is cut, even parts matter most
} Seed;

// The center of a location that was joined to another, which now grows from there as well.
typedef struct {
    Point center;
    const Record *host;
} JoinedCenter;

typedef struct {
    const Piece *piece;
    const BorderStyle *style;
    bool is_sliver; // and so gets no seeds
    VEC(Seed) seeds;
    VEC(JoinedCenter) joined;
    VEC(const PlacedEntry *) entries; // of the gazetteer, the highest rank first
    RunMap cells;                     // of indexes of seeds
    RunMap kept; // what the outlines give to seeds, which stand first. Growing leaves it as it is
    uint32_t add, remove;       // seeds, in this build
    uint32_t add_on_new_ground; // of those to add
} SeededPiece;

// The number of seeds that it will end up with.
static inline uint32_t seeded_planned(const SeededPiece *seeded) {
    return seeded->seeds.count + seeded->add - seeded->remove;
}

uint32_t seeded_count_redrawn(const SeededPiece *seeded);

CellLayout seeded_layout(Arena *arena, const SeededPiece *seeded);

// Sets each seed's pixels and mass from `cells`.
void seeded_measure(SeededPiece *seeded);

// Sets `cells`, and each seed's pixels and mass. There is at least one seed.
void seeded_grow(Arena *arena, Arena *scratch, SeededPiece *seeded);
