// What lies under each pixel of the window. It changes only when the camera moves, so that most
// frames only have to color it in.
#pragma once

#include "view/shallows.h"

// A byte then reaches 8 pixels from a border, well past the widest line.
enum { EDGE_UNIT = 32, FAR_FROM_EDGE = UINT8_MAX };

enum { BAND_ROWS = 32 }; // of the window, for one task: a few dozen tasks keep the threads even

typedef struct {
    uint32_t location, beyond; // indexes, or the count of locations for off the map
    uint8_t edge;              // how far off the border with `beyond` is, in EDGE_UNITs to a pixel
    uint8_t shallow;           // the nearness to a coast, from Shallows
} LocationPixel;

typedef struct {
    Camera camera; // that it was made for
    LocationPixel *pixels;
} LocationBuffer;

// False if memory ran out.
bool location_buffer_update(LocationBuffer *buffer, const Camera *camera, const MapcPack *pack,
                            const Shallows *shallows, MapcWorkers *workers);
