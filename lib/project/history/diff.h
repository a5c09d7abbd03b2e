// Compares two ledgers, or two output folders, and finds fault with what the newer one lost.
#pragma once

#include "ledger/audit.h"
#include "ledger/changes.h"
#include "project/files/file_ref.h"
#include "project/history/connections.h"

typedef struct {
    FileRef older, newer;
    bool compared;   // false if the newer ledger is damaged: then there are only breaches
    Changes changes; // since the last revisions that both have
    Breaches breaches;
    uint32_t behind; // the older one's revisions that are still to be merged into the newer

    Connections connections;
} Diff;

// Each name is a path or REV:PATH. `ledger` may be NULL: it tells why the keys of an output folder
// retired. So may `trunk`, for the default one. A loss is a gate, named "history-lost". False if
// there is nothing to report.
bool diff_run(Arena *arena, const char *older, const char *newer, const char *ledger,
              const char *trunk, int threads, Diff *diff, Diagnostics *diags);

// Against a git revision, an id that the trunk had and that now means another place is a gate,
// named "published-id". `older` is NULL for output folders. False if git could not be asked.
bool diff_published_ids(Arena *arena, const Ledger *older, const char *trunk_name, Diff *diff,
                        Diagnostics *diags);

// `diff` has its `older` and `newer` set.
bool diff_folders(Arena *arena, const char *ledger, Diff *diff, Diagnostics *diags);

// Fills in the changes and the connections. Both ledgers are measured in one frame.
void diff_outlines(Arena *arena, const Ledger *older, const Ledger *newer, int threads, Diff *diff,
                   Diagnostics *diags);
