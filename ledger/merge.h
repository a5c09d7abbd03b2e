// Joins the ledgers of two branches, so that no key means two places and none comes back.
#pragma once

#include "ledger/ledger.h"

typedef enum { SIDE_OURS, SIDE_THEIRS, SIDE_COUNT } Side;

extern const char *const SIDE_NAMES[SIDE_COUNT];

// Which place keeps a key that was born at two.
typedef struct {
    Level level;
    const char *key; // NULL for every key that has no pick of its own
    Side side;
} Pick;

typedef VEC(Pick) Picks;

// What a merge had to decide about one record.
typedef enum {
    RULING_REISSUED, // its id or color was taken
    RULING_SHARED,   // both sides issued its key, for the same place
    RULING_REKEYED,  // its key went to another place, so this one got `other`
    RULING_HEIR,     // its heirs led round in a circle, and now lead to `other`, or nowhere
    RULING_DISPUTED, // its key was born at two places, and no side was picked
    RULING_TYPE_COUNT,
} RulingType;

extern const char *const RULING_NAMES[RULING_TYPE_COUNT];

typedef struct {
    Level level;
    const char *key;
    const char *other;
    // Of a reissue, the facts before and after. Of a key that both sides issued, ours and theirs.
    Facts first, second;
    Side side; // of a place that was rekeyed
} Ruling;

typedef struct {
    Slice text;           // every revision of both. Its heads are joined unless the merge failed
    const Ledger *ledger; // NULL if it failed
    uint32_t taken;       // how many revisions came from theirs
    uint32_t joins;       // how many the merge added
    VEC(Ruling) rulings[RULING_TYPE_COUNT];
} Merged;

// Reads a ledger that may have several heads, or hold what git left of a merge.
bool merge_read(Arena *arena, const char *path, Slice text, History *history, Diagnostics *diags);

// The result starts with the bytes of `ours`. To join the heads of one history, give it twice.
// A disputed key is a gate, named "disputed-key".
bool merge_histories(Arena *arena, const History *ours, const History *theirs, Picks picks,
                     Merged *merged, Diagnostics *diags);
