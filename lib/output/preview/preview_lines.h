// The preview's coasts and borders, drawn for one band of rows from the runs in and around it.
#pragma once

#include "model/atlas.h"

enum {
    OUTLINE_REACH = 16, // in pixels: a row of the halo is then two 16-byte vectors
    DISTANCE_UNIT = 8,  // steps to a pixel: twice as many would put FAR_AWAY beyond a byte
    FAR_AWAY = OUTLINE_REACH * DISTANCE_UNIT,
};

// What is the same for every band.
typedef struct BorderDrawing BorderDrawing;

// `owners` is the atlas's own map, or an enlargement of it.
const BorderDrawing *border_drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners);

// Two rasters with one byte for each pixel, from column 0 of the band's top row.
typedef struct {
    uint8_t *ink;      // the tone that lines add
    uint8_t *distance; // to an outline: a coast, or a border of regions. At most FAR_AWAY
    ptrdiff_t stride;
} BorderRasters;

// A pixel gets the same values whichever band it is drawn in.
BorderRasters border_drawing_band(Arena *arena, const BorderDrawing *drawing, int32_t top,
                                  int32_t bottom);
