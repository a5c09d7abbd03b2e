// The groups whose members a merge has put together from two maps, which no build has seen yet.
#pragma once

#include "ledger/ledger.h"

// By record: whether a member came, went or changed in two revisions that only some of the branches
// have which the ledger's last merges join. NULL if it does not end in a merge.
const bool *ledger_merged_groups(Arena *arena, const Ledger *ledger);
