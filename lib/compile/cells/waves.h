// Long, smooth waves that are hashed from positions, and by which borders curve. The further a
// pixel lies from its site, the longer the waves that shift it, so small and large cells look
// alike.
#pragma once

#include "base/geometry.h"

enum {
    WAVE_COUNT = 8,  // each twice as long as the one before
    FINE_PIXEL = 64, // the steps to a pixel in which shifts are measured
};

typedef struct {
    uint32_t strength; // from 1 to 100
    Point origin;      // so that the waves stay with the ground when the canvas is extended
    bool is_water;     // which has only the longer ones
} WaveStyle;

typedef struct WaveSquare WaveSquare;

typedef struct {
    int64_t rate;          // knots to a pixel, in 2^32 parts
    uint32_t knots;        // round the world, or 0
    uint32_t north, eased; // the knots above the row at hand, and how far it lies past them
    uint32_t mask;         // of a column, for its place in `squares`
    WaveSquare *squares;   // the last that was used in each column
} WaveKnots;

typedef struct {
    WaveStyle style;
    Canvas canvas;
    int32_t y; // the row at hand
    WaveKnots items[WAVE_COUNT];
} Waves;

// Any pixel may be asked for, but those in the columns of `box` are quickest.
Waves waves_begin(Arena *arena, WaveStyle style, Canvas canvas, Box box);

// How far a pixel is shifted that lies at that squared distance from its site. It is quickest for
// pixels that come row by row.
Point waves_shift(Waves *waves, Point pixel, int64_t distance2);
