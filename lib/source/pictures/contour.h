// Cuts a field of samples at a level, into shapes with smooth edges.
#pragma once

#include "base/runmap.h"
#include "source/pictures/sampling.h"

// How many samples beyond a pixel's own count for it, where edges wander.
enum { CONTOUR_REACH = 4 };

typedef struct {
    int32_t level; // in SAMPLE_UNITs of a value. What is higher is inside
    // Shapes, and holes in them, of fewer of the map's pixels are removed.
    int64_t least_pixels;
    // To make the edges wander: the picture's axes, and how many samples a step of its stairs
    // takes, which is 1 or 2. Else NULL.
    const Sampling *sampling;
    int32_t stair;
} ContourOptions;

// A full map that is 1 inside, and 0 elsewhere and off the picture.
RunMap contour_cut(Arena *arena, Arena *scratch, const SampleGrid *grid, Canvas canvas,
                   ContourOptions options);

// How many of the map's pixels so many samples cover on average. A sample covers at least one.
int64_t contour_pixels(const SampleGrid *grid, int64_t samples);
