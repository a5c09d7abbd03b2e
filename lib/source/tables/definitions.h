// The table of a "locations" layer: one row for each hand-painted location.
#pragma once

#include "source/tables/legend.h"

enum {
    COLUMN_KIND = COLOR_COLUMNS,
    COLUMN_ID,
    COLUMN_NAME, // and those of the levels above
    COLUMN_KEY = COLUMN_NAME + LEVEL_COUNT,
    DEFINITION_COLUMNS = COLUMN_KEY + LEVEL_COUNT,
};

// From "kind" on, in the order in which an import writes them.
#define DEFINITION_TITLES                                                                       \
    COLOR_TITLES, {"kind", COLUMN_KIND}, {"id", COLUMN_ID}, {"key", COLUMN_KEY},                \
        {"name", COLUMN_NAME}, {"province", COLUMN_NAME + 1}, {"province_key", COLUMN_KEY + 1}, \
        {"area", COLUMN_NAME + 2}, {"area_key", COLUMN_KEY + 2}, {"region", COLUMN_NAME + 3},   \
        {"region_key", COLUMN_KEY + 3}, {"subcontinent", COLUMN_NAME + 4},                      \
        {"subcontinent_key", COLUMN_KEY + 4}, {"continent", COLUMN_NAME + 5},                   \
        {"continent_key", COLUMN_KEY + 5},

// Reports every fault, and keeps the rows that have none. `colors` lives in `scratch`.
Legend definitions_read(Arena *arena, Arena *scratch, const char *path, Where wanted_by,
                        Diagnostics *diags);

// The same, for a file whose text is at hand.
Legend definitions_parse(Arena *arena, Arena *scratch, const char *path, Slice text,
                         Diagnostics *diags);

// Of two rows with one color, keeps in `held` the one that counts, whatever their order, and warns
// of the other unless it is unlisted.
void definitions_settle_repeat(SourceRow *held, const SourceRow *other, Diagnostics *diags);

// Reports the hand-painted locations that share a key or an id.
void definitions_check_unique(Arena *scratch, const SourceRow *rows, uint32_t count,
                              Diagnostics *diags);
