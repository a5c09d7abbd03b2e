// The map that a ledger's outlines make, with no sources at hand.
#pragma once

#include "ledger/ledger.h"

typedef struct {
    // A full map of records, in the ledger's frame. NONE where no live location has an outline: on
    // a part that the canvas has gained, or in a gap that a merge left.
    RunMap owners;
    // By record: one whose outline hides some of this one's, or NONE. Only after a merge.
    uint32_t *covered_by;
    int64_t *pixels; // by record, on every level
} OutlineMap;

const OutlineMap *outline_map(Arena *arena, const Ledger *ledger, int threads);

// Only `owners`, in any frame, of the records that are `wanted`. NULL wants all.
RunMap outlines_of_records(Arena *arena, const Ledger *ledger, const Frame *frame,
                           const bool *wanted);
