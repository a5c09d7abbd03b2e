// The gazetteer: read from its file, and then projected onto the canvas.
#pragma once

#include "model/surface.h"
#include "source/vectors/shape.h"

typedef struct {
    Position at;
    const char *name, *key; // at least one of them, unless the points are only counted
    bool has_rank, marked;
    double rank;
    Where where;
} GazetteerRow;

typedef struct {
    VEC(GazetteerRow) list;
    bool in_pixels; // or else in the coordinates of the map's bounds
    char separator; // of a table
} GazetteerFile;

// The list lives in `scratch`, and its strings in `arena`. False if there was a fault.
bool gazetteer_read(Arena *arena, Arena *scratch, const GazetteerSource *source,
                    GazetteerFile *places, Diagnostics *diags);

// Fills in the surface's `gazetteer`. On a canvas of no width the file is only checked.
void gazetteer_project(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                       Surface *surface, Diagnostics *diags);

// The points of a file that gives values, which stand as their names.
typedef struct {
    VEC(GazetteerEntry) list; // those on the canvas
    char separator;           // of a table, or NUL
} ValuePoints;

ValuePoints gazetteer_values(Arena *arena, Arena *scratch, const MapFile *map,
                             const GazetteerSource *source, Canvas canvas, Diagnostics *diags);
