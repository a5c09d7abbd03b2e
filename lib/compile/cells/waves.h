// Long, smooth waves that are hashed from positions, and by which borders curve. The further a
// pixel lies from its site, the longer the waves that shift it, so small and large cells look
// alike.
#pragma once

#include "base/geometry.h"

enum {
    WAVE_COUNT = 8,  // each twice as long as the one before
    WAVES_FELT = 5,  // at most, by one pixel
    FINE_PIXEL = 64, // the steps to a pixel in which shifts are measured
};

typedef struct {
    uint32_t strength; // from 1 to 100
    Point origin;      // so that the waves stay with the ground when the canvas is extended
    bool is_water;     // which has only the longer ones
} WaveStyle;

// One wave's knots above and below the row at hand. Each throws east and south.
typedef struct {
    uint32_t first, end; // in the lists of all knots
    uint32_t north;      // the row of knots above, or NONE
} WaveKnots;

// Where a column lies among the knots of one wave.
typedef struct {
    uint16_t west, eased;
} KnotPlace;

typedef struct {
    WaveStyle style;
    int32_t west; // of the box
    int32_t y;    // the row at hand
    int32_t heights[WAVES_FELT], slopes[WAVES_FELT];
    WaveKnots items[WAVE_COUNT];
    KnotPlace (*places)[WAVE_COUNT]; // by column of the box
    Indexes columns;                 // by knot
    int16_t *north, *south;          // two to a knot
    uint32_t *throws;                // the same, blended for the row at hand
} Waves;

// For the pixels in the columns of `box`.
Waves waves_begin(Arena *arena, WaveStyle style, Canvas canvas, Box box);

// How far a pixel is shifted that lies at that squared distance from its site. Pixels should come
// row by row, since each change of row blends all of it.
Point waves_shift(Waves *waves, Point pixel, int64_t distance2);
