// What lies under each pixel of the window. It changes only when the camera moves or a tile comes,
// so that most frames only have to color it in.
#pragma once

#include "view/shallows.h"

// A byte then reaches 8 pixels from a border, well past the widest line.
enum { EDGE_UNIT = 32, FAR_FROM_EDGE = UINT8_MAX };

enum { BAND_ROWS = 32 }; // of the window, for one task: a few dozen tasks keep the threads even

typedef struct {
    uint32_t location, beyond; // indexes, or MAPC_NO_INDEX for off the map
    uint8_t edge;              // how far off the border with `beyond` is, in EDGE_UNITs to a pixel
    uint8_t shallow;           // the nearness to a coast, from Shallows
} LocationPixel;

typedef struct {
    Camera camera;      // that it was made for
    uint32_t stand_ins; // among the tiles that it was made from
    LocationPixel *pixels;
} LocationBuffer;

// What a buffer for that camera is sampled from.
MapcTileView tiles_in_sight(const Camera *camera, bool wait);

// `frame` is what the tiles gave for that view. False if memory ran out.
bool location_buffer_update(LocationBuffer *buffer, const Camera *camera, const MapcTiles *tiles,
                            const MapcTileFrame *frame, const Shallows *shallows,
                            MapcWorkers *workers);
