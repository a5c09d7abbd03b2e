// What it takes to walk through folders of many files.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *name;
    bool is_folder, is_link;
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

// The files and folders in `path`, by the bytes of their names. A link counts as what it leads to.
// Broken links, pipes and devices are left out.
bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags);

// The absolute path with no link or dot in it. NULL if there is no such file.
const char *path_real(Arena *arena, const char *path);

// The last name in `path`.
const char *path_name(const char *path);

// What follows `folder` and a slash in `path`. NULL if it does not lie inside. Both are real paths.
const char *path_below(const char *folder, const char *path);

// How to reach `path` from `folder`. Both are real paths.
const char *path_relative(Arena *arena, const char *folder, const char *path);

// The first `size` bytes of a regular file that is much longer, so that it need not be read to be
// ruled out. Empty for any other file, and after any failure.
Slice file_peek(Arena *arena, const char *path, size_t size);

// Raises the limit on open files, if the system lets it, until `count` more can be held.
// Returns how many can.
uint32_t file_allow_open(uint32_t count);
