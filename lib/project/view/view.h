// The whole job of `mapc view`: read one build or two, and write the page.
#pragma once

#include "os/transaction.h"

typedef struct {
    const char *build;   // an output folder, a pack or a ledger, on disk or as REV:PATH
    const char *against; // an older one, or NULL
    const char *map;     // the map file whose "allow" counts, or NULL to look for it
    const char *output;  // NULL for view.html beside the pack or ledger
    Rollback *rollback;  // or NULL
} ViewOptions;

typedef struct {
    const char *path; // NULL if nothing was written
    size_t size;
} ViewResult;

ViewResult view_write(Arena *arena, ViewOptions options, Diagnostics *diags);
