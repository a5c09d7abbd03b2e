// Lists a folder.
#pragma once

#include "os/file.h"

typedef struct {
    const char *name;
    bool is_folder, is_link;
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

// The files and folders in `path`, by the bytes of their names. A link counts as what it leads to.
// Broken links, pipes and devices are left out.
bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags);
