// Where a coordinate lies on the map. Every projection here is cylindrical, so only y is bent.
#pragma once

#include "source/vectors/shape.h"

// How coordinates map to pixels.
typedef struct {
    Canvas canvas;
    Bounds bounds;
    bool degrees; // so x and x + 360 are one place
    Projection projection;
    double top, bottom; // the bounds' north and south, projected
    VEC(double) cuts;   // the latitudes at which slanted edges bend, rising; see edges.h
} Viewport;

// For coordinates that span `extent`.
Viewport viewport_create(const MapFile *map, Canvas canvas, Bounds extent);

// In pixels from the top left corner, after moving it east by `shift`.
Position viewport_project(const Viewport *viewport, Position at, double shift);

// The same for each position of a ring. `projected` may be where those are.
void viewport_project_ring(const Viewport *viewport, Ring ring, double shift, Position *projected);

// The pixel that shows `at`. False if there is none.
bool viewport_pixel(const Viewport *viewport, Position at, Point *pixel);

// Whether `extent` reaches into the bounds, on any turn round the globe.
bool viewport_meets(const Viewport *viewport, Bounds extent);

// Reports that the `things` of a file show on no pixel, or lie in other units than the bounds.
void viewport_check_extent(const Viewport *viewport, Bounds extent, bool shows, const char *things,
                           const char *path, Where where, Diagnostics *diags);
