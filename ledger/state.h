// What a Ledger holds. Only the files of this folder include it.
#pragma once

#include "ledger/ledger.h"

// The ways to follow heirs: past every retirement, past those by hand, and past rekeys.
typedef enum { CHAIN_RETIRED, CHAIN_EDITED, CHAIN_REKEYED, CHAIN_COUNT } HeirChain;

struct Ledger {
    History history;
    Records records; // the older first
    Table by_key[LEVEL_COUNT];
    Table colors; // all that were ever issued or painted
    uint32_t last_id[LEVEL_COUNT];
    // By record: where each chain from it ends, or NONE. NULL unless the ledger was checked.
    const uint32_t *chain_ends[CHAIN_COUNT];
    Quotas quotas;
    Table quota_of; // by subject
    HandLinks links;
    AppliedEdits edits;
    Frame frame;
    uint32_t frame_revision; // the one that last changed the canvas; NONE in an empty ledger
    Frame last_frame;
    Frames frames;
    bool has_outlines;
};

// Sets `chain_ends`, in a ledger that has no circle of heirs.
void ledger_find_chain_ends(Arena *arena, Ledger *ledger);
