// Follows a path through a revision, by the links and into the submodules that the revision has.
#pragma once

#include "os/git.h"

// Where a path leads. For one that is missing, the last folder on the way.
typedef struct {
    Repository repository;
    const char *revision; // a commit, or a stage of the index such as ":0"
    const char *path;     // from the top of that repository
    const char *blob;     // NULL for a folder
    bool exists;
} GitEntry;

// `path` starts from the top. Only a path that is known to be missing is no failure: one that git
// cannot follow is reported, as the file `name`.
bool git_path_follow(Arena *arena, const Repository *repository, const char *revision,
                     const char *path, const char *name, GitEntry *entry, Diagnostics *diags);
