// Notices a ledger that has gone missing, or lost its last revisions, by the outputs beside it.
//
// What is left is sound by itself, but a build from it would issue lost keys and ids again.
#pragma once

#include "ledger/history.h"

typedef struct {
    const History *history; // as it is on disk
    const char *folder;     // of the outputs, and not of a draft
    bool would_append;
    bool is_draft; // which issues nothing, and so is only warned
} LossCheck;

void ledger_loss_check(Arena *arena, LossCheck check, Diagnostics *diags);
