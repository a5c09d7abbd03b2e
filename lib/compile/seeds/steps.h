// The steps of seeds_grow().
#pragma once

#include "compile/seeds/seeded_piece.h"

// The seeds that a mass is worth. A scale is the mass of a thousand locations.
static inline int64_t seeds_for(int64_t mass, int64_t scale) {
    return round_div(1000 * mass, scale);
}

// Sets `add` and `remove`, and marks the seeds that they concern. The piece is grown, or seedless.
//
// Only cells that differ clearly from their records count. A build records those anew, so the
// next one finds nothing to do.
void demand_assess(const CompileInput *input, SeededPiece *seeded, int64_t scale);

// In the order of their pieces, which breaks ties.
typedef VEC(SeededPiece *) SeededList;

uint32_t seeded_list_planned(SeededList list);

// The scale at which bare pieces would get `budget` seeds, or as near as they can.
int64_t apportion_scale(SeededList list, uint32_t budget);

// Changes the pieces' plans so that they total `budget`, by only adding or only removing.
void apportion_seeds(SeededList list, uint32_t budget);

// Removes up to `seeded->remove` of a grown piece's crowded seeds: the lightest, spread out, and
// the centers of provinces and named places last. The piece is left grown.
void thin_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded);

// Adds a seed for each pin that has none, out of `seeded->add` while that lasts.
void gazetteer_seed_pins(Arena *arena, SeededPiece *seeded);

// Tells each seed of a grown piece the best entry in its cell.
void gazetteer_note_best(SeededPiece *seeded);

// Adds seeds to a grown piece until no two important entries share a cell. The piece is left grown.
void gazetteer_separate(Arena *arena, Arena *scratch, SeededPiece *seeded);

// Where new seeds may go, and how close they will stand.
typedef struct {
    RunMap pixels;          // of indexes of `origins`
    const Record **origins; // that a seed there would take ground from, or NULL
    int64_t mass;
    uint32_t seeds; // that stand there already, and stay
} Room;

// Adds `seeded->add` seeds in `room`, as far as it has free pixels: weighted by density, and as far
// from each other and from the old ones as their number allows.
void draw_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded, const Room *room, uint64_t salt);

// Only new seeds move. They end well inside their cells, where an edit is least likely to reach.
void relax_new_seeds(Arena *scratch, SeededPiece *seeded);
