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

// One wave along a row, between two of its knots.
typedef struct {
    int64_t rate;   // knots to a pixel, in 2^32 parts
    uint32_t knots; // round the world, or 0
    int32_t y;
    uint32_t down, column;
    uint64_t west, east;
} WaveRow;

typedef struct {
    WaveStyle style;
    Canvas canvas;
    WaveRow rows[WAVE_COUNT];
} Waves;

Waves waves_begin(WaveStyle style, Canvas canvas);

// How far a pixel is shifted that lies at that squared distance from its site. It is quickest for
// pixels that follow each other in a row.
Point waves_shift(Waves *waves, Point pixel, int64_t distance2);
