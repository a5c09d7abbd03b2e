// Takes corners, knobs and horns off borders: a pixel goes to a cell beside it that has more of the
// ground around it than its own cell has.
#pragma once

#include "compile/cells/voronoi.h"

enum { MOST_ROUNDING = 24 };

typedef struct {
    int32_t radius;         // of the ground that counts, from 1 to MOST_ROUNDING
    const RunMap *open;     // the pixels that may move, or NULL for all
    const RunMap *barriers; // that borders stay on, or NULL
    const Site *sites;      // which stay in their cells
    uint32_t site_count;
} Rounding;

// This may cut a cell in two. False if nothing changed.
bool round_off(Arena *arena, RunMap *cells, Rounding rounding);
