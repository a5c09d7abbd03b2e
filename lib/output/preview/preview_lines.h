// The preview's coasts and borders, drawn for one band of rows from the runs in and around it.
#pragma once

#include "model/atlas.h"

enum {
    OUTLINE_REACH = 16, // in pixels
    DISTANCE_UNIT = 8,  // steps to a pixel
    FAR_AWAY = OUTLINE_REACH * DISTANCE_UNIT,
};

// What is the same for every band.
typedef struct Drawing Drawing;

// `owners` is the atlas's own map, or an enlargement of it.
const Drawing *drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners);

// Two rasters with one byte for each pixel, from column 0 of the band's top row.
typedef struct {
    uint8_t *ink;      // the tone that lines add
    uint8_t *distance; // to an outline: a coast, or a border of regions. At most FAR_AWAY
    ptrdiff_t stride;
} Lines;

// A pixel gets the same values whichever band it is drawn in.
Lines drawing_lines(Arena *arena, const Drawing *drawing, int32_t top, int32_t bottom);
