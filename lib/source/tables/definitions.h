// The table of a "locations" layer: one row for each hand-painted location.
#pragma once

#include "source/tables/legend.h"

// Reports every fault, and keeps the rows that have none. `colors` lives in `scratch`.
Legend definitions_read(Arena *arena, Arena *scratch, const char *path, Where wanted_by,
                        Diagnostics *diags);

// Of two rows with one color, keeps in `held` the one that counts, whatever their order, and warns
// of the other unless it is unlisted.
void definitions_settle_repeat(SourceRow *held, const SourceRow *other, Diagnostics *diags);

// Reports the hand-painted locations that share a key or an id.
void definitions_check_unique(Arena *scratch, const SourceRow *rows, uint32_t count,
                              Diagnostics *diags);
