// One solid piece, with the seeds of its locations and the cells that grow from them.
#pragma once

#include "compile/pieces/sights.h"
#include "compile/shapes/wander.h"

typedef struct {
    Point center;
    uint32_t record;      // NONE for a new one
    uint32_t origin;      // of a new one: the record whose cell it was drawn in, or NONE
    const char *name;     // that its record has
    const Sight *sight;   // that it was planted for, or the best in its cell. Or NULL
    int64_t pixels, mass; // of its cell
    bool stepped;         // its old center was painted over
    bool pinned;          // an override names it, so it is never thinned out
    bool capital;         // its center is its province's too
    bool outgrown;        // its cell has gained much ground
    bool has_room;        // new seeds may be drawn in its cell
    bool crowded;         // it may be thinned out
    bool redrawn;
} Seed;

// The center of a location that was joined to another, which now grows from there as well.
typedef struct {
    Point center;
    uint32_t record; // of the one that it was joined to
} Annex;

// What shapes the borders on ground.
typedef struct {
    const Noise *noise; // NULL for straight ones
    RunMap barriers;
    Memo *memo;    // of cells, or NULL
    uint64_t hash; // of the noise and the barriers
} Landscape;

typedef struct {
    const Piece *piece;
    const Landscape *landscape;
    VEC(Seed) seeds;
    VEC(Annex) annexes;
    VEC(const Sight *) sights; // on it, the highest rank first
    RunMap cells;              // of indexes of seeds
    uint32_t add, remove;      // seeds, in this build
} Plot;

// The number of seeds that it will end up with.
static inline uint32_t plot_planned(const Plot *plot) {
    return plot->seeds.count + plot->add - plot->remove;
}

static inline bool plot_has_annex_at(const Plot *plot, Point point) {
    bool found = false;
    for (uint32_t i = 0; i < plot->annexes.count; i++) {
        found |= point_equal(plot->annexes.items[i].center, point);
    }
    return found;
}

// Sets `cells`, and each seed's pixels and mass. There is at least one seed.
void plot_grow(Arena *arena, Arena *scratch, Plot *plot);

// Straight cells, in which what they would lose is NONE. Quicker than growing them whole.
RunMap plot_sketch(Arena *arena, const Plot *plot);
