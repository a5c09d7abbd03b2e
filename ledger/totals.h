// Counts of a ledger's keys over all of its history.
#pragma once

#include "ledger/ledger.h"

typedef struct {
    uint32_t live, dormant, retired;
} Count;

static inline uint32_t count_issued(Count count) {
    return count.live + count.dormant + count.retired;
}

// What one revision did on one level.
typedef struct {
    uint32_t issued, changed, retired; // a first outline is no change
    uint32_t outlined;                 // older keys that got their first outline
    uint32_t live;                     // afterwards, on its own branch
} Turnover;

// A merge gave a record another id or color.
typedef struct {
    uint32_t revision, record;
    Facts before, after;
} Reissue;

typedef struct {
    Count levels[LEVEL_COUNT];
    Count kinds[KIND_COUNT][LEVEL_COUNT];
    Turnover (*revisions)[LEVEL_COUNT];
    VEC(Reissue) reissues;
} Totals;

Totals totals_of(Arena *arena, const Ledger *ledger);

// A record, and what lies in it on the levels below.
typedef struct {
    const Record *record;
    Count levels[LEVEL_COUNT];
} PlaceTotals;

typedef VEC(PlaceTotals) PlaceTotalsList;

// Every record of `level`, by key. A retired place counts where its last parent lies now.
PlaceTotalsList totals_within(Arena *arena, const Ledger *ledger, Level level);
