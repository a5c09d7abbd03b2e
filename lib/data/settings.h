// Values that the lines of the edits file set, and that a table does not have yet.
#pragma once

#include "data/data_table.h"

// Reads a value by the column's type, with a point as the decimal mark. It fills in the setting's
// `value` and `decimals`. False after an error.
bool setting_read(Arena *arena, const DataTable *table, const char *word, Setting *setting,
                  Diagnostics *diags);

// The word from which setting_read() gives that value of the column.
const char *setting_word(Arena *arena, const TableColumn *column, DataValue value);

// Gives each column and its settings the same decimals. The table's old columns stay as they are,
// for any copy that shares them. False if a number does not fit.
bool settings_fit(Arena *arena, DataTable *table, Diagnostics *diags);
