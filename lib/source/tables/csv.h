// Records of separated values, as spreadsheets write them, as people type them, and as games do.
#pragma once

#include "base/text.h"

// Start one as `(CsvReader){.arena = arena, .rest = text, .separator = ','}`. The text is UTF-8.
typedef struct {
    Arena *arena;
    Slice rest;
    char separator;
    bool is_game_table; // see csv_game_reader()
    bool keeps_spans;
    uint32_t lines_passed;
    // The current record:
    VEC(Slice) cells; // trimmed, and without the empty ones at the end
    VEC(Slice) spans; // if they are kept: every cell as it stands, with its quotes and spaces
    uint32_t width;   // in cells, with the empty ones
    const char *start;
    uint32_t line;   // on which it starts
    bool open_quote; // a quote was never closed, so the record runs to the end of the text
} CsvReader;

// The games' tables have a record to a line, `;` between cells and `#` before a comment. The quotes
// that a spreadsheet adds are taken off, but a lone one is part of a name.
static inline CsvReader csv_game_reader(Arena *arena, Slice text) {
    return (CsvReader){.arena = arena, .rest = text, .separator = ';', .is_game_table = true};
}

// Moves to the next record that is not empty.
bool csv_next(CsvReader *reader);

// Empty for a column that the record lacks, or for NONE.
static inline Slice csv_cell(const CsvReader *reader, uint32_t column) {
    return column < reader->cells.count ? reader->cells.items[column] : slice_of("");
}

// The current record as it stands in the text, with its line end.
static inline Slice csv_record(const CsvReader *reader) {
    return (Slice){reader->start, (size_t)(reader->rest.bytes - reader->start)};
}

// A whole number up to `most`, which is below NONE, or else NONE.
uint32_t cell_as_whole(Slice cell, uint32_t most);

// A whole number that a game's id could be, perhaps with a comment after it. Else NONE.
uint32_t csv_game_number(const CsvReader *reader, uint32_t column);

// Starts a table for people, with a byte order mark. Without one, Excel reads and saves it in the
// system's code page.
Text csv_begin(Arena *arena);

// Adds one cell of our own tables, which reads back as it was.
void csv_add_cell(Text *text, const char *string);

// Adds one cell of a game's table. The games know no quotes, so what would end the cell is
// replaced.
void csv_add_game_cell(Text *text, const char *string);
