// What became of every key between two states of a ledger.
#pragma once

#include "ledger/overlay.h"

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
    CHANGE_RESHAPED,  // a location that has other pixels
    CHANGE_TYPE_COUNT,
} ChangeType;

extern const char *const CHANGE_NAMES[CHANGE_TYPE_COUNT];

typedef struct {
    const Record *before; // NULL if the old ledger lacks it
    const Record *after;
    Shares shares;        // where a new key's ground came from, or where a retired one's went
    int64_t lost, gained; // the pixels of a reshaped location
} Change;

typedef struct {
    uint32_t live, kept;
    uint32_t counts[CHANGE_TYPE_COUNT];
} Tally;

typedef struct {
    const Ledger *ledger;                 // the newer one
    VEC(Change) lists[CHANGE_TYPE_COUNT]; // each by level, then by key
    Tally levels[LEVEL_COUNT];
    bool knows_shapes; // else nothing counts as reshaped, and there are no shares
} Changes;

// In these two, both ledgers must be measured in the same frame.

// For a build, which adds one revision at most. It takes the shares that were recorded, and draws
// only the outlines that changed.
Changes changes_between(Arena *arena, const Ledger *before, const Ledger *after);

// For any two states. The shares and shapes are those of `maps`, which may be NULL.
Changes changes_between_maps(Arena *arena, const Ledger *before, const Ledger *after,
                             const MapPair *maps);

// Whether anything can be told of that type of change.
static inline bool changes_know(const Changes *changes, ChangeType type) {
    return type != CHANGE_RESHAPED || changes->knows_shapes;
}
