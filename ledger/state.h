// What a Ledger holds. Only the files of this folder include it.
#pragma once

#include "ledger/ledger.h"

struct Ledger {
    History history;
    Records records; // the older first
    Table by_key[LEVEL_COUNT];
    Table colors; // all that were ever issued or painted
    uint32_t last_id[LEVEL_COUNT];
    Quotas quotas;
    HandLinks links;
    AppliedEdits edits;
    Frame frame;
    uint32_t frame_revision; // the one that last changed the canvas; NONE in an empty ledger
    Frame last_frame;
    Frames frames;
    bool has_outlines;
};
