// Keeps the commands that start a project from replacing anything.
//
// A file that already holds what would be written is no obstacle, so a run that was killed between
// two renames is finished by running it again.
#pragma once

#include "base/diag.h"

typedef struct {
    Arena *arena;
    const char *command; // such as "init"
    Diagnostics *diags;
} OverwriteGuard;

// Reports a file where a folder is wanted.
bool check_is_no_file(const char *folder, const char *hint, Diagnostics *diags);

// Reports a file at `path`, unless it holds `contents`. NULL allows no file.
bool overwrite_check(OverwriteGuard guard, const char *path, const Slice *contents);

// Reports what stands in the way of a new project: a file in place of `folder`, or the file `map`.
bool overwrite_check_project(OverwriteGuard guard, const char *folder, const char *map);

// Reports a folder that holds anything but the `planned` paths.
bool overwrite_check_folder(OverwriteGuard guard, const char *folder, Strings planned);
