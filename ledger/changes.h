// What became of every key between two states of a ledger.
#pragma once

#include "ledger/ledger.h"

typedef enum {
    CHANGE_NEW,
    CHANGE_RETIRED,
    CHANGE_DORMANT,
    CHANGE_WOKEN,
    CHANGE_MOVED,
    CHANGE_STRAYED, // moved, and now far from its birthplace
    CHANGE_RENAMED,
    CHANGE_REPARENTED,
    CHANGE_REISSUED,  // a merge gave it another id or color
    CHANGE_TRANSIENT, // both issued and retired in between
    CHANGE_TYPE_COUNT,
} ChangeType;

extern const char *const CHANGE_NAMES[CHANGE_TYPE_COUNT];

typedef struct {
    const Record *before; // NULL if the old ledger lacks it
    const Record *after;
} Change;

typedef struct {
    uint32_t live, kept;
    uint32_t counts[CHANGE_TYPE_COUNT];
} Tally;

typedef struct {
    const Ledger *ledger;                 // the newer one
    VEC(Change) lists[CHANGE_TYPE_COUNT]; // each by level, then by key
    Tally levels[LEVEL_COUNT];
} Changes;

// Both ledgers must be measured in the same frame.
Changes changes_between(Arena *arena, const Ledger *before, const Ledger *after);
