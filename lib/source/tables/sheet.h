// A table whose columns are found by the names in its header.
#pragma once

#include "base/diag.h"
#include "source/tables/csv.h"

enum { MAX_COLUMNS = 256 };

// One spelling of a column's name. Case, spaces and punctuation do not count.
typedef struct {
    const char *name; // NULL for none
    uint32_t column;  // below MAX_COLUMNS
} ColumnTitle;

// A table of colors starts its columns and its titles with these.
enum { COLUMN_COLOR, COLUMN_RED, COLUMN_GREEN, COLUMN_BLUE, COLOR_COLUMNS };
#define COLOR_TITLES                                                                           \
    {"color", COLUMN_COLOR}, {"colour", COLUMN_COLOR}, {"red", COLUMN_RED}, {"r", COLUMN_RED}, \
        {"green", COLUMN_GREEN}, {"g", COLUMN_GREEN}, {"blue", COLUMN_BLUE}, {                 \
        "b", COLUMN_BLUE                                                                       \
    }

typedef struct {
    const ColumnTitle *titles; // the first of each column is its name in messages
    size_t title_count;
    uint32_t vital; // a row that starts with "# " is a comment unless it fills this column
} SheetForm;

typedef struct {
    uint32_t at[MAX_COLUMNS]; // where each column is, or NONE
    uint32_t found;           // how many of them are there
    uint32_t width;
} SheetHeader;

typedef struct {
    Arena *scratch; // holds the cells
    const char *path;
    Diagnostics *diags;
    SheetForm form;
    bool is_strict;
    SheetHeader header;
    CsvReader csv;
    uint32_t line_count; // of the whole file
} Sheet;

// Reads the file, and stops on its header: the first record that names the most columns.
bool sheet_open(Arena *scratch, const char *path, Where wanted_by, SheetForm form, Sheet *sheet,
                Diagnostics *diags);

// The same, for a file whose text is at hand.
bool sheet_open_text(Arena *scratch, const char *path, Slice text, SheetForm form, Sheet *sheet,
                     Diagnostics *diags);

// The same, for titles that the user chose, where "growth %" is not "growth": of all punctuation,
// only "_" and "-" do not count.
bool sheet_open_strict(Arena *scratch, const char *path, Slice text, SheetForm form, Sheet *sheet,
                       Diagnostics *diags);

// Moves to the next row, past comments and repeats of the header. Reports a row with too many
// cells, and a quote that is never closed, which ends the table and leaves `csv.open_quote` set.
bool sheet_next(Sheet *sheet);

// The column that a title names, or NONE.
uint32_t sheet_column_named(const Sheet *sheet, Slice title);

// Whether sheet_open_strict() takes the two for one title.
bool sheet_titles_match(const char *a, const char *b);

const char *sheet_column_name(const Sheet *sheet, uint32_t column);

static inline bool sheet_has(const Sheet *sheet, size_t column) {
    return sheet->header.at[column] != NONE;
}

// Empty for a column that the table or the row lacks.
static inline Slice sheet_cell(const Sheet *sheet, size_t column) {
    return csv_cell(&sheet->csv, sheet->header.at[column]);
}

static inline Where sheet_where(const Sheet *sheet) {
    return (Where){sheet->path, sheet->csv.line, 0};
}

bool sheet_has_color(const Sheet *sheet);

// The row's color as 0xrrggbb, or NONE after an error.
uint32_t sheet_color(const Sheet *sheet);
