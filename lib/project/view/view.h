// The whole job of `mapc view`: read one build or two, and write the page.
#pragma once

#include "os/transaction.h"

typedef struct {
    const char *build;   // an output folder or a pack, on disk or as REV:PATH
    const char *against; // an older one, or NULL
    const char *output;  // NULL for view.html beside the pack
    Rollback *rollback;  // or NULL
} ViewOptions;

typedef struct {
    const char *path; // NULL if nothing was written
    size_t size;
} ViewResult;

ViewResult view_write(Arena *arena, ViewOptions options, Diagnostics *diags);
