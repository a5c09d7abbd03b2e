// The preview's coasts and borders, drawn for one band of rows from the runs in and around it.
#pragma once

#include "model/atlas.h"

enum {
    OUTLINE_REACH = 16, // in pixels: a halo is then a whole number of 16-byte vectors wide
    DISTANCE_UNIT = 8,  // steps to a pixel: twice as many would put FAR_AWAY beyond a byte
    FAR_AWAY = OUTLINE_REACH * DISTANCE_UNIT,
    PEN_WIDTH = 4,
};

// A dab has half of each tone beside its own pixel side, and a quarter before and after that.
typedef struct {
    uint8_t across[PEN_WIDTH]; // the tone from north to south, or from west to east
    bool outline;
} BorderPen;

// The first lies west or north of the second. `parted` is the highest level on which they differ.
const BorderPen *border_pen(bool first_is_ground, bool second_is_ground, Level parted);

// What is the same for every band.
typedef struct BorderDrawing BorderDrawing;

// `owners` is the atlas's own map, or an enlargement of it.
const BorderDrawing *border_drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners);

// Two rasters with one byte for each pixel, from column 0 of the band's top row. Each row may be
// read for OUTLINE_REACH bytes past its end.
typedef struct {
    uint8_t *ink;      // the tone that lines add
    uint8_t *distance; // to an outline: a coast, or a border of regions. At most FAR_AWAY
    ptrdiff_t stride;
} BorderRasters;

// A pixel gets the same values whichever band it is drawn in.
BorderRasters border_drawing_band(Arena *arena, const BorderDrawing *drawing, int32_t top,
                                  int32_t bottom);
