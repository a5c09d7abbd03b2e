// The places of a map as polygons that are valid by the rules of Simple Features.
#pragma once

#include "model/geography.h"

// The lines round every side-joined part of every location. A map that wraps is cut at its seam.
// All levels are made of the same lines, so they agree wherever they share a border.
typedef struct {
    BorderLines borders;   // between parts; NONE is outside the map
    uint32_t *location_of; // each part
    uint32_t part_count;
    uint32_t *ends; // for each line, the junction of its first point and that of its last
    uint32_t junction_count;
} Mesh;

// An `exact` mesh follows the sides of the pixels.
Mesh mesh_create(Arena *arena, const Atlas *atlas, bool exact);

// Its last point is its first, and the place lies to its left on a screen.
typedef struct {
    uint32_t place;
    bool is_hole;
    uint32_t first, count; // of its points
} PolygonRing;

typedef struct {
    VEC(PolygonRing) rings; // by place; each outer ring is followed by its holes
    VEC(Point) points;      // in half pixels
} Polygons;

Polygons polygons_of_level(Arena *arena, const Atlas *atlas, const Mesh *mesh, Level level);
