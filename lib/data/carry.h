// Brings a table's values up to a ledger.
#pragma once

#include "data/data_table.h"
#include "ledger/ledger.h"

typedef struct {
    const char *key;
    const Record *record; // NULL if the key is unknown
    bool stands;          // in the table that is up to date
    bool is_missing;
    // These are rows of the table as it was read, or NONE.
    uint32_t own;    // whose line it has: under another key, if it was rekeyed
    uint32_t copied; // whose values to copy it has
    uint32_t near;   // that it stems from
} CarriedRow;

typedef struct {
    const DataTable *table;
    bool divides;              // it has a column that is shared
    VEC(CarriedRow) rows;      // the table's, and then those that are new
    uint32_t *row_of;          // by record, or NONE
    DataValue **shared;        // for each column that is shared and in the table: by row. Else NULL
    const Setting ***settings; // the same, for each column that has any
} Carried;

Carried carry_table(Arena *arena, const DataTable *table, const Ledger *ledger);

// Of a column that is in the table.
DataValue carried_value(const Carried *carried, uint32_t column, uint32_t row);

// The setting that a cell has its value from, or some of it. Else NULL.
static inline const Setting *carried_setting(const Carried *carried, uint32_t column,
                                             uint32_t row) {
    return carried->settings[column] ? carried->settings[column][row] : NULL;
}

// Whether the table as it was read has a row for a retired key there.
static inline bool carried_is_retired(const Carried *carried, uint32_t row) {
    const Record *record = carried->rows.items[row].record;
    return row < carried->table->rows.count && record && record_is_retired(record);
}
