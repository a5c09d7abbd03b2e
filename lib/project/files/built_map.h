// Reads an output folder back.
#pragma once

#include "ledger/ledger.h"
#include "mapc/pack.h"
#include "project/files/file_ref.h"

typedef struct {
    Ledger ledger;          // a live record for each place in hierarchy.json, and no history
    VEC(Strings) neighbors; // by record
    const MapcPack *pack;   // NULL if the folder has none, as a draft's has not
} BuiltMap;

bool built_map_read(Arena *arena, const FileRef *folder, BuiltMap *map, Diagnostics *diags);

// Opens a pack, which is closed with `arena`. NULL after an error.
const MapcPack *built_map_pack(Arena *arena, const FileRef *file, Diagnostics *diags);

// Adds a record, and returns false if its key is taken.
bool built_map_add(Arena *arena, BuiltMap *map, Record record, Strings neighbors);
