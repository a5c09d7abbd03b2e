// How much a piece's pixels count for. Locations share a piece by weight, not by size.
#pragma once

#include "model/surface.h"

// The blocks on which seas are weighed, and the band of sea along the coasts.
typedef struct {
    int32_t side, columns, rows;
    int32_t band_width;    // from the shore to open water, in pixels; 0 if there is no band
    const uint8_t *depths; // how far a block's middle lies inside the band, from BAND_EDGE up
} SeaBlocks;

enum { BAND_EDGE = 128 };

typedef struct {
    Density density;
    const SeaBlocks *blocks; // within which the weight is the same; NULL if it changes anywhere
} Weights;

// How many times as large open sea locations are as coastal ones, in hundredths. With 0, they grow
// with the distance from land, and there is no band. `given` is the map file's value, or 0.
static inline uint32_t coast_ratio(uint32_t given, bool has_rules_2) {
    enum { USUAL_RATIO = 500 };
    return given || !has_rules_2 ? given : USUAL_RATIO;
}

// The pixels of a location of plain weight, where the map file gives no count for its kind.
int64_t usual_size(const MapFile *map, int64_t land_pixels, Kind kind);

// The sum of the weights of a run's pixels.
static inline int64_t run_mass(const Weights *weights, Run run, int32_t y) {
    const Density *density = &weights->density;
    if (!density->rows) {
        return (int64_t)(run.x1 - run.x0) * PLAIN_WEIGHT;
    }
    const uint8_t *row = density->rows[y];
    int64_t mass = 0;
    if (!weights->blocks) {
        for (int32_t x = run.x0; x < run.x1; x++) {
            mass += row[density->columns[x]];
        }
        return mass;
    }
    for (int32_t x = run.x0, block = density->columns[x]; x < run.x1; block++) {
        int32_t end = MIN((block + 1) * weights->blocks->side, run.x1);
        mass += row[block] * (end - x);
        x = end;
    }
    return mass;
}
