// Records of separated values, as spreadsheets write them and as people type them.
#pragma once

#include "base/text.h"

// Start one as `(CsvReader){.arena = arena, .rest = text, .separator = ','}`. The text is UTF-8.
typedef struct {
    Arena *arena;
    Slice rest;
    char separator;
    uint32_t lines_passed;
    // The current record:
    VEC(Slice) cells; // trimmed, and without the empty ones at the end
    uint32_t line;    // on which it starts
    bool open_quote;  // a quote was never closed, so the record runs to the end of the text
} CsvReader;

// Moves to the next record that is not empty.
bool csv_next(CsvReader *reader);

// Empty for a column that the record lacks, or for NONE.
static inline Slice csv_cell(const CsvReader *reader, uint32_t column) {
    return column < reader->cells.count ? reader->cells.items[column] : slice_of("");
}
