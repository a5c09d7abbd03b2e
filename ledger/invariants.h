// What must hold of a ledger as a whole. The rules for single events are in replay.c.
#pragma once

#include "ledger/ledger.h"

// Turns the keys of parents and heirs into records, and reports a key that the ledger lacks.
// `copied` is the ledger that its first records were copied from, or NULL.
bool ledger_link(Arena *arena, Ledger *ledger, const Ledger *copied, Diagnostics *diags);

// For a linked ledger with one head. A merge may leave a place under a retired parent, until the
// next build. `copied` is as above, if only a plain revision has followed.
bool ledger_check(Arena *arena, const Ledger *ledger, const Ledger *copied, bool just_merged,
                  Diagnostics *diags);

// One record from each circle of heirs. Two branches make one when each retires the other's heir.
Indexes ledger_heir_circles(Arena *arena, const Ledger *ledger);
