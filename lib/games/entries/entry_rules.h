// The entries that a mod has for each location, as a table says where they are.
#pragma once

#include "games/entries/fields.h"

typedef enum {
    ENTRY_BLOCK,  // 12 = { ... }
    ENTRY_VALUE,  // 12 = hills
    ENTRY_MEMBER, // members = { 12 }
    ENTRY_FILE,   // "12 - Name.txt"
} EntryShape;

// The lines of an entry that has no model. NULL if the row needs none.
typedef const char *MakeEntry(const NewRows *added, uint32_t row);

typedef struct {
    EntryShape shape;
    const char *path;      // of a folder or of a .txt file, within the mod
    const char *inside;    // a glob for the blocks around it, as "*/members". NULL for the top
    const char *only_with; // a glob for a field that a block must have, or NULL
    const FieldRule *fields;
    // Which locations get a copy. NULL for all.
    bool (*when)(const NewRows *added, uint32_t row);
    bool is_needed; // by all land
    // For a generated map:
    MakeEntry *make;
    const char *own_name; // of the file in the folder that takes what is made
    const char *heading;  // of that file, or NULL
    // The field that follows the map's terrain, or "" for the entry's own value. Or NULL.
    const char *terrain_field;
} EntryRule;

// Gives each new location that has no such entry a copy of its model's, beside that. In the map's
// folder, it also takes out what has retired and follows new keys.
void entries_write(const NewRows *added, const EntryRule *rules, size_t count);
