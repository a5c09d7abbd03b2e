// How much a piece's pixels count for. Locations share a piece by weight, not by size.
#pragma once

#include "model/surface.h"

typedef struct {
    Density density;
    int32_t block; // the weight changes only at multiples of this many columns; 0 if anywhere
} Weights;

// The sum of the weights of a run's pixels.
static inline int64_t run_mass(const Weights *weights, Run run, int32_t y) {
    const Density *density = &weights->density;
    if (!density->rows) {
        return (int64_t)(run.x1 - run.x0) * PLAIN_WEIGHT;
    }
    const uint8_t *row = density->rows[y];
    int64_t mass = 0;
    if (!weights->block) {
        for (int32_t x = run.x0; x < run.x1; x++) {
            mass += row[density->columns[x]];
        }
        return mass;
    }
    for (int32_t x = run.x0, block = density->columns[x]; x < run.x1; block++) {
        int32_t end = MIN((block + 1) * weights->block, run.x1);
        mass += row[block] * (end - x);
        x = end;
    }
    return mass;
}
