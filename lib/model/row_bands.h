// Makes a large map of runs in bands of rows, on threads.
#pragma once

#include "base/runmap.h"

typedef struct {
    Canvas canvas;
    int32_t top, bottom;
    // How many runs those rows will have. A wrong number costs only a copy.
    uint32_t (*foresee)(const void *context, int32_t top, int32_t bottom);
    // Adds and ends each row of a band, from `band->top` to `bottom` - 1. Its arena is part of
    // `scratch`.
    void (*fill)(const void *context, Arena *arena, RunMap *band, int32_t bottom);
    const void *context;
} RowBands;

// The bands do not depend on `threads`.
RunMap row_bands_make(Arena *arena, Arena *scratch, const RowBands *bands, int threads);
