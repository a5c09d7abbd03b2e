// The tables that say what each color of a painted picture stands for.
#pragma once

#include "base/table.h"
#include "source/layers/layer_paint.h"
#include "source/tables/sheet.h"

typedef struct {
    SourceRows rows; // the sound ones
    Table colors;    // from 0xrrggbb to its row, or to FAULTY_ROW
    bool complete;   // every row's color could be read, so any other color is unknown
} Legend;

#define FAULTY_ROW (NONE - 1)

// Each of these reports every fault, and keeps the rows that have none.
Legend legend_read(Arena *arena, const char *path, Where wanted_by, Diagnostics *diags);

// A row has only its color, and its terrain as `name[0]`.
Legend legend_read_terrain(Arena *arena, const char *path, Where wanted_by, Diagnostics *diags);
