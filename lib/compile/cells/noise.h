// Waves of several lengths, hashed from positions, by which borders wander.
#pragma once

#include "base/geometry.h"

enum {
    TILE = 128,         // the noise repeats after this many pixels: twice the longest wave
    OCTAVES = 5,        // each of twice the wave of the one before
    SHORTEST_WAVE = 4,  // in pixels; a shorter one would only fray a border
    SUBPIXELS = 16,     // steps to a pixel, so that small shifts add up before they are rounded
    BLEND = 16,         // steps from one octave to the next
    FULL_DISTANCE = 64, // from its site, at which a pixel feels every octave: the longest wave
};

typedef struct {
    int16_t x, y;
} Shift;

typedef struct {
    Point origin;
    int32_t reach; // no pixel is shifted by more rows
    // For each pixel, the sums of no octave, of one, and so on.
    Shift sums[TILE][TILE][OCTAVES + 1];
    // By squared distance from the site: how many octaves, times BLEND.
    uint8_t depth[FULL_DISTANCE * FULL_DISTANCE];
    uint32_t spare; // so that four bytes can be read from any place in `depth`
} Noise;

// `strength` is from 1 to 100. The noise is measured from `origin`, so that it stays with the
// ground when the canvas is extended. It ignores the map's seed, which must not move a border.
const Noise *noise_create(Arena *arena, uint32_t strength, Point origin);
