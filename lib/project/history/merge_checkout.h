// What git can tell about a merge of ledgers. A merge driver gets only temporary files.
#pragma once

#include "project/history/trunk.h"

typedef struct {
    FileRef head;       // the whole commit that is checked out. No `repository.store` outside git
    const char *path;   // of the ledger, from the top of the repository; or NULL
    const char *ledger; // where it lies on disk, as far as that can be told
} Checkout;

// `refs` are the files that the merge was given, the likeliest to be the ledger itself first.
bool checkout_find(Arena *arena, const FileRef *refs, size_t count, const History *ours,
                   Checkout *checkout, Diagnostics *diags);

// The ledger as one stage of a conflict has it: 1 the base, 2 ours, 3 theirs. False if there is
// none.
bool checkout_stage(Arena *arena, const Checkout *checkout, int stage, FileRef *file);

// Whether a commit that led to the checked-out one had just this file.
bool checkout_once_had(Arena *arena, const Checkout *checkout, const FileRef *file);

// The whole commits whose sources are being merged, as far as they can be found.
typedef VEC(FileRef) Commits;
Commits checkout_commits(Arena *arena, const Checkout *checkout, const FileRef *ours,
                         const FileRef *theirs);
