// The `set` lines of the edits file. No ledger records them: they count for as long as they stand
// there, and a fix of the tables takes them out.
#pragma once

#include "data/data.h"
#include "project/edits/edits_file.h"

typedef struct {
    uint32_t number; // in the file
    EditWords words; // with the members of each parent in its place
    const char *sentence;
} SetLine;

typedef VEC(SetLine) SetLines;

// Gives `tables` a copy of its items that has the settings of these lines. The ledger must have
// all the other lines, those that are pending in its last revision. None after an error.
SetLines set_lines_read(Arena *arena, const char *path, EditLines lines, const Ledger *ledger,
                        DataTables *tables, Diagnostics *diags);

// Adds a line for each value that settings have led to, which means the same whether or not the
// table was carried.
void set_lines_add_carried(Arena *arena, const Carried *carried, Strings *lines);
