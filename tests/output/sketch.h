// Makes small atlases for the output tests, without the compiler.
#pragma once

#include "model/atlas.h"

typedef struct {
    Kind kind;
    Level parted_at; // the highest level on which it has another place than the location before it
} Plot;

// `owners` holds an index of `plots` for each pixel. There are `levels` levels.
Atlas *sketch_atlas(Canvas canvas, const uint32_t *owners, const Plot *plots, uint32_t count,
                    Level levels);

// The owners of a map of `count` upright stripes of equal width.
uint32_t *sketch_stripes(Canvas canvas, uint32_t count);

// The owners of a map in which each pixel belongs to the nearest of `count` random points.
uint32_t *sketch_cells(Canvas canvas, uint32_t count, uint64_t seed);

// Plots of every kind, parted on every level, in which no area is both ground and water.
Plot *sketch_plots(uint32_t count, uint64_t seed);
