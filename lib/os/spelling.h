// How folders spell their names. Maps and mods are made on Windows, where letter case does not
// count, and must read the same where it does.
#pragma once

#include "base/diag.h"
#include "base/table.h"

// It lists a folder once, however many names are sought in it.
typedef struct {
    Arena *arena;
    Diagnostics *diags; // for folders that cannot be read
    Table folders;
    Table exact, folded; // from an entry's path to its name
    Strings names;
} Spellings;

Spellings *spellings_create(Arena *arena, Diagnostics *diags);

// `path`, which starts from `folder`, as the folders spell it, as far as it is there.
const char *spelling_as_saved(Spellings *known, const char *folder, const char *path);
