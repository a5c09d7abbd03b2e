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
} Vacancy;

// Reports a file at `path`, unless it holds `contents`. NULL allows no file.
bool overwrite_check(Vacancy vacancy, const char *path, const Slice *contents);

// Reports a folder that holds anything but the `planned` paths.
bool overwrite_check_folder(Vacancy vacancy, const char *folder, Strings planned);
