// Writes down how a compiled map differs from its ledger.
#pragma once

#include "compile/keys/fates.h"
#include "compile/keys/keys.h"

typedef struct {
    const Ledger *ledger;
    KeyedMap keyed;
    const Fate *fates;    // by record
    Quotas quotas;        // those that changed
    const Shares *shares; // by record: where a retiring one's ground went
    HandLinks links;      // those that are new
} LedgerUpdate;

// The events that bring the ledger up to date. Empty if it is.
Slice ledger_update_events(Arena *arena, const LedgerUpdate *update, bool canvas_changed);
