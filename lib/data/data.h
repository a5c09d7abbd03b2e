// A game's values by key: from the files that the map file names, into the atlas.
#pragma once

#include "data/carry.h"
#include "source/surface_load.h"

typedef VEC(DataTable) DataTables; // in the map file's order

// Reads the tables, and the fills of the columns that they lack. NULL after a fault.
const DataTables *data_load(Arena *arena, const MapFile *map, Canvas canvas, SurfaceOptions options,
                            Diagnostics *diags);

// Gives the atlas its `data`, carried up to `ledger`, which is the atlas's own. Warns of tables
// that are not up to date; for a draft, whose keys no table can have yet, only of unknown rows.
void data_add_to_atlas(Arena *arena, const DataTables *tables, const Ledger *ledger, bool is_draft,
                       Atlas *atlas, Diagnostics *diags);

// What keeps a table from being up to date.
typedef struct {
    uint32_t missing, retired, unknown;
    uint32_t heirless;  // the rows of retired keys that a fix leaves
    uint32_t unwritten; // columns that it lacks
} DataTally;

DataTally data_tally(const Carried *carried);

// Whether a fix would change the table.
bool data_is_due(const Carried *carried);
