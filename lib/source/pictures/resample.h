// Brings a picture of colors or lines onto the map. No two values are ever blended into a third.
#pragma once

#include "source/pictures/sampling.h"

typedef enum {
    RESAMPLE_COLORS, // NONE off the picture
    RESAMPLE_LINES,  // 0 off the picture and off the lines, which stay unbroken at any scale
    RESAMPLE_FAULTS, // as colors, but where the picture shrinks, its greatest values are kept
} ResampleStyle;

// From a full map of the picture's size to one of the canvas. The sampling has no margin.
RunMap resample_runs(Arena *arena, Arena *scratch, const RunMap *picture, const Sampling *sampling,
                     Canvas canvas, ResampleStyle style);
