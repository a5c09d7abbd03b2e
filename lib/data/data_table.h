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

// Where a value is set among the moves of one revision.
typedef enum { SET_BEFORE_BIRTHS, SET_BEFORE_RETIREMENTS, SET_AFTER_ALL } SetMoment;

// A later time is a greater number.
static inline uint64_t set_time(uint32_t step, SetMoment moment) {
    return (uint64_t)step << 2 | moment;
}

// A cell that a line of the edits file sets.
typedef struct {
    uint32_t column;
    Where where;
    DataValue value;
    int decimals; // of `value`, until settings_fit() has given it the column's
    uint32_t record;
    uint32_t step; // see revision_steps(). NONE comes after all
    SetMoment moment;
} Setting;

typedef struct {
    const DataSource *source;
    bool has_file;
    bool is_source;   // the map is built from it too, so its rows are not ours to change
    DecodedText file; // until there is one, a header with only "key"
    char separator;
    DecimalMarks marks;
    Slice header; // with its line end
    uint32_t key_at;
    VEC(DataRow) rows; // no two have one key
    VEC(TableColumn) columns;
    VEC(Setting) settings; // in the order of their lines
} DataTable;

// Reads the table, but no fill. False after a fault.
bool data_table_read(Arena *arena, const MapFile *map, const DataSource *source, DataTable *table,
                     Diagnostics *diags);

// The same, for a file that is at hand.
bool data_table_parse(Arena *arena, const DataSource *source, DecodedText file, DataTable *table,
                      Diagnostics *diags);

static inline bool column_is_in_table(const TableColumn *column) {
    return column->at != NONE;
}
