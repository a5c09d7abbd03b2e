// Draws new seeds. Each pixel throws its own die, so the result depends on nothing but the piece.
#pragma once

#include "compile/seeds/seeded_piece.h"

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
