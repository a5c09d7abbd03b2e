// What belongs in a folder of a game, but is not there to be read.
#pragma once

#include "base/table.h"
#include "os/file.h"

typedef enum {
    ABSENCE_SUBMODULE, // it is not checked out
    ABSENCE_SPARSE,    // a sparse checkout leaves it out
    ABSENCE_UNTOLD,    // the checkout is sparse, and git fails to say what it leaves out
    ABSENCE_LINK,      // a link leads nowhere
    ABSENCE_LFS,       // Git LFS has not fetched it
    ABSENCE_COUNT,
} Absence;

typedef struct {
    const char *path;
    Absence reason;
} AbsentFile;

typedef VEC(AbsentFile) AbsentFiles;

// Start one with absent_index().
typedef struct {
    Arena *arena;
    Table searched;  // folders that were asked whether they are the top of a checkout
    Table by_folder; // into `lists`, by the real path of the nearest folder that exists
    VEC(AbsentFiles) lists;
} AbsentIndex;

AbsentIndex absent_index(Arena *arena);

// What git has below the folder of that real path, where no subfolder leads to it. The paths start
// from the folder, and are empty if it is itself a submodule.
AbsentFiles absent_below(AbsentIndex *index, const char *folder);

// By its ending. No key is missed in a picture or a sound.
bool absent_may_be_text(const char *path);

// One gate for each reason, which names the first of the files.
void absent_report(AbsentFiles files, Diagnostics *diags);
