// One level of a map as a GeoJSON FeatureCollection, one feature to a line.
#pragma once

#include "base/json_writer.h"
#include "geography/polygons.h"

// The coordinates of every half pixel, as text: 2 * width + 1 from the west, 2 * height + 1 from
// the north.
typedef struct {
    const Slice *x, *y;
} Graticule;

// Writes `count` rising or falling coordinates, finely enough that no line shifts past a pixel's
// middle.
const Slice *graticule_axis(Arena *arena, const double *coordinates, uint32_t count);

// A list of positions, from points in half pixels.
void graticule_put_line(JsonWriter *json, Graticule graticule, const Point *halves, uint32_t count);

Slice level_geojson(Arena *arena, const Atlas *atlas, const Geography *geography, const Mesh *mesh,
                    Graticule graticule, Level level);
