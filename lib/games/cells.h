// The games' tables: a record to a line, with `;` between cells and `#` before a comment.
#pragma once

#include "base/text.h"

// Start one as `(Cells){.arena = arena, .rest = text}`. The text is UTF-8.
typedef struct {
    Arena *arena;
    Slice rest;
    uint32_t line;
    VEC(Slice) list; // trimmed, and without the empty ones at the end
} Cells;

// Moves to the next line that holds something.
bool cells_next(Cells *cells);

// Empty for a column that the line lacks.
static inline Slice cells_at(const Cells *cells, uint32_t column) {
    return column < cells->list.count ? cells->list.items[column] : slice_of("");
}

// A whole number that an id could be, perhaps with a comment after it. Else NONE.
uint32_t cells_number(const Cells *cells, uint32_t column);

// Adds one cell of a game's table. The games know no quotes, so what would end the cell is
// replaced.
void cells_add(Text *text, const char *string);

// Adds one cell of our own tables, which reads back as it was.
void cells_add_quoted(Text *text, const char *string);
