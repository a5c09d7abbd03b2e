// The .gitattributes and .gitignore that a team needs beside a new map file.
#pragma once

#include "os/transaction.h"

#define GIT_DRIVER_COMMAND "git config merge.mapc.driver \"mapc merge %O %A %B --out %A --name %P\""

enum { GIT_ATTRIBUTES, GIT_IGNORE, GIT_FILE_COUNT };

typedef struct {
    const char *path;
    bool is_new;   // else the folder has its own, which is never touched
    Strings lacks; // the lines that its own does not have
} GitFile;

// Stages those that `folder` lacks.
bool git_files_stage(Arena *arena, const char *folder, Transaction *transaction,
                     GitFile files[GIT_FILE_COUNT], Diagnostics *diags);
