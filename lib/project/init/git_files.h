// The .gitattributes and .gitignore that a team needs beside a new map file.
#pragma once

#include "os/transaction.h"

#define GIT_DRIVER_COMMAND "git config merge.mapc.driver 'mapc merge %O %A %B --out %A --name %P'"

enum { GIT_ATTRIBUTES, GIT_IGNORE, GIT_FILE_COUNT };

typedef struct {
    const char *path;
    Slice text;    // of a new one
    bool is_new;   // else the folder has its own, which is never touched
    Strings lacks; // the lines that its own does not have
} GitFile;

void git_files_plan(Arena *arena, const char *folder, GitFile files[GIT_FILE_COUNT]);

// Stages those that are new, unless one has appeared since.
bool git_files_stage(GitFile files[GIT_FILE_COUNT], Transaction *transaction);
