// Starts a project from pictures and GeoJSON files.
#pragma once

#include "os/transaction.h"
#include "project/init/git_files.h"
#include "project/init/proposal.h"

typedef struct {
    const char *map;
    const char *legend; // NULL unless one was written
    GitFile git_files[GIT_FILE_COUNT];
    Proposal proposal;
} InitResult;

// Writes a map file in the options' folder, a legend for a picture that has none, and those of
// git's files that it lacks. Nothing is ever replaced.
bool init_run(Arena *arena, const InitOptions *options, Rollback *rollback, InitResult *result,
              Diagnostics *diags);
