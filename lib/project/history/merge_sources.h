// Gathers what a map's sources reserve, for a merge to keep clear of.
#pragma once

#include "ledger/issue.h"
#include "project/history/merge_checkout.h"

typedef struct {
    const char *map; // or NULL to look for the map file that names the ledger
    const Checkout *checkout;
    Commits commits; // are read besides the files on disk, which git may not have merged yet
    bool makes_keys; // the merge may have to make up a key, so all names count
} SourceSearch;

// Sources may be in conflict, so all that can be read of them counts, and the rest is no fault.
// False only if the map file that was named cannot be read.
bool merge_sources_read(Arena *arena, SourceSearch search, Reserved *reserved, Diagnostics *diags);
