// definition.csv, on the way in: rows that start as id;red;green;blue.
#pragma once

#include "games/common/game_table.h"

// Each of these takes a file's first row.
bool id_definitions_have_header(const CsvReader *csv);
bool id_definitions_begin(const CsvReader *csv);

void id_definitions_read(GameTable *table, const char *path, Slice text, Diagnostics *diags);
