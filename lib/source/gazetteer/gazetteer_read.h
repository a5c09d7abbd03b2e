// The places of a gazetteer, as its file gives them.
#pragma once

#include "source/vectors/shape.h"

typedef struct {
    Position at;
    const char *name, *key; // at least one of them
    bool has_rank, marked;
    double rank;
    Where where;
} GazetteerRow;

typedef struct {
    VEC(GazetteerRow) list;
    bool in_pixels; // or else in the coordinates of the map's bounds
} GazetteerFile;

// The list lives in `scratch`, and its strings in `arena`. False if there was a fault.
bool gazetteer_read(Arena *arena, Arena *scratch, const GazetteerSource *source,
                    GazetteerFile *places, Diagnostics *diags);
