// The bytes of a table that is up to date.
#pragma once

#include "data/carry.h"
#include "model/atlas.h"

// Only the cells and rows that have to change do. `atlas` has the values of the columns that the
// table lacks, and may be NULL if it lacks none. False if the file's form cannot hold the result.
bool table_write(Arena *arena, const Carried *carried, const Atlas *atlas, Slice *saved,
                 Diagnostics *diags);
