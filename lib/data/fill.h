// Columns that are measured from a picture or from points.
#pragma once

#include "data/cells.h"
#include "model/atlas.h"
#include "source/gazetteer/gazetteer.h"

typedef struct {
    const ColumnSource *source;
    // By the type of fill: step and base, the legend's values, or each point's.
    CellValues values;
    uint32_t value_count;
    int decimals;  // of what is measured
    int64_t total; // with those decimals, if the source has one
    SampleGrid greys;
    RunMap paint; // indexes of `values`, or NONE
    ValuePoints points;
} Fill;

// NULL after a fault. On a canvas of no width, only what can be is checked.
const Fill *fill_read(Arena *arena, const MapFile *map, const ColumnSource *source, Canvas canvas,
                      Diagnostics *diags);

// The value of each place of that level.
DataValue *fill_measure(Arena *arena, const Fill *fill, const Atlas *atlas, Level level,
                        Diagnostics *diags);
