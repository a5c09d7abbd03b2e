// The tables that say what each color of a painted picture stands for.
#pragma once

#include "base/table.h"
#include "source/layers/layer_paint.h"
#include "source/tables/sheet.h"

typedef struct {
    SourceRows rows; // the sound ones
    Table colors;    // from 0xrrggbb to its row, or to FAULTY_ROW
    bool complete;   // every row's color could be read, so any other color is unknown
    char separator;  // of one that gives values
} Legend;

#define FAULTY_ROW (NONE - 1)

// Each of these reports every fault, and keeps the rows that have none.
Legend legend_read(Arena *arena, const char *path, Where wanted_by, Diagnostics *diags);

// A row has only its color, and its cell of `column` as `name[0]`.
Legend legend_read_column(Arena *arena, const char *path, const char *column, Where wanted_by,
                          Diagnostics *diags);
