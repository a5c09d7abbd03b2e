// Draws new seeds. Each pixel throws its own die, so the result depends on nothing but the plot.
#pragma once

#include "compile/seeds/plot.h"

// Where new seeds may go, and how close they will stand.
typedef struct {
    RunMap pixels; // of the records that they would take ground from, or NONE
    int64_t mass;
    uint32_t seeds; // that stand there already, and stay
} Room;

// Adds `plot->add` seeds in `room`, as far as it has free pixels: weighted by density, and as far
// from each other and from the old ones as their number allows.
void draw_seeds(Arena *arena, Arena *scratch, Plot *plot, const Room *room, uint64_t salt);
