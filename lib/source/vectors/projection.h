// Where a coordinate lies on the map. Every projection here is cylindrical, so only y is bent.
#pragma once

#include "base/geometry.h"
#include "source/vectors/shape.h"

// How coordinates map to pixels.
typedef struct {
    Canvas canvas;
    Bounds bounds;
    bool degrees; // so x and x + 360 are one place
    Projection projection;
    double top, bottom; // the bounds' north and south, projected
} View;

// How far north `y` is drawn, in a unit of the projection's own. The same on every machine.
double projection_northing(Projection projection, double y);

// For coordinates that span `extent`.
View view_create(const MapFile *map, Canvas canvas, Bounds extent);

// In pixels from the top left corner, after moving it east by `shift`.
Position view_project(const View *view, Position at, double shift);

// The pixel that shows `at`. False if there is none.
bool view_pixel(const View *view, Position at, Point *pixel);

// Whether anything of that extent may show.
bool view_meets(const View *view, Bounds extent);

// Reports that the `things` of a file show on no pixel, or lie in other units than the bounds.
void view_check_extent(const View *view, Bounds extent, bool shows, const char *things,
                       const char *path, Where where, Diagnostics *diags);
