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

// Columns of the map that read one column of the density, and so weigh the same in every row.
typedef struct {
    uint16_t x0, width, column;
} WeightStep;

typedef struct {
    Density density;
    const SeaBlocks *blocks; // of a sea, or NULL
    const WeightStep *steps; // from west to east
    const uint16_t *step_at; // by column of the map
} Weights;

Weights weights_of_density(Arena *arena, Density density, Canvas canvas);

// Of the weights within a box, for a memo's keys.
uint64_t weights_hash(const Weights *weights, Box box);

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
    if (!weights->density.rows) {
        return (int64_t)(run.x1 - run.x0) * PLAIN_WEIGHT;
    }
    const uint8_t *row = weights->density.rows[y];
    const WeightStep *first = &weights->steps[weights->step_at[run.x0]];
    const WeightStep *last = &weights->steps[weights->step_at[run.x1 - 1]];
    int64_t mass =
        row[last->column] * (run.x1 - last->x0) - row[first->column] * (run.x0 - first->x0);
    for (const WeightStep *step = first; step < last; step++) {
        mass += row[step->column] * step->width;
    }
    return mass;
}
