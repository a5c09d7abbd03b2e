// One entry of the map file's "data", with all that it names read in.
#pragma once

#include "data/fill.h"
#include "source/text/decode.h"

typedef struct {
    const char *key;
    uint32_t line;
    Slice text; // as it stands in the file, with its line end
} DataRow;

typedef struct {
    const ColumnSource *source;
    uint32_t at;      // among a row's cells, or NONE while the table lacks it
    CellValues cells; // by row, if the table has it
    const Fill *fill; // if it has not, once data_load() has read that. Else NULL
} TableColumn;

typedef struct {
    const DataSource *source;
    bool has_file;
    DecodedText file; // until there is one, a header with only "key"
    char separator;
    DecimalMarks marks;
    Slice header; // with its line end
    uint32_t key_at;
    VEC(DataRow) rows; // no two have one key
    VEC(TableColumn) columns;
} DataTable;

// Reads the table, but no fill. False after a fault.
bool data_table_read(Arena *arena, const DataSource *source, DataTable *table, Diagnostics *diags);

// The same, for a file that is at hand.
bool data_table_parse(Arena *arena, const DataSource *source, DecodedText file, DataTable *table,
                      Diagnostics *diags);

static inline bool column_is_in_table(const TableColumn *column) {
    return column->at != NONE;
}
