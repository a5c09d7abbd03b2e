// A point of a shape: in the coordinates of its file, or in pixels from the map's top left corner.
#pragma once

typedef struct {
    double x, y;
} Position;
