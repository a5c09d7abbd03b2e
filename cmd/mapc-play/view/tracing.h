// What lies under each pixel of the window. It changes only when the camera moves, so that most
// frames only have to color it in.
#pragma once

#include "view/shore.h"

enum { EDGE_UNIT = 32, FAR_FROM_EDGE = UINT8_MAX };

typedef struct {
    uint32_t location, beyond; // indexes, or the count of locations for off the map
    uint8_t edge;              // how far off the border with `beyond` is, in EDGE_UNITs to a pixel
    uint8_t shallow;           // as in a Shore
} Traced;

typedef struct {
    Camera camera; // that it was made for
    Traced *pixels;
} Tracing;

// False if memory ran out.
bool tracing_update(Tracing *tracing, const Camera *camera, const MapcPack *pack,
                    const Shore *shore, MapcWorkers *workers);
