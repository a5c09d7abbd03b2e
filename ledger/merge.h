// Joins the ledgers of two branches, so that no key means two places and none comes back.
#pragma once

#include "ledger/issue.h"

typedef enum { SIDE_OURS, SIDE_THEIRS, SIDE_COUNT } Side;

extern const char *const SIDE_NAMES[SIDE_COUNT];

// Which place keeps a key that was born at two.
typedef struct {
    Level level;
    const char *key; // NULL for every key that has no pick of its own
    Side side;
} Pick;

typedef VEC(Pick) Picks;

// What a merge goes by, besides the two ledgers. Any of it may be left zero.
typedef struct {
    Picks picks;
    const Ledger *trunk; // its ids and colors stay, and the side that it has leads. Else ours does
    Reserved reserved;
    // For a cherry-pick: only what theirs did since this history is taken, and no revision of it.
    const History *since;
} MergeTerms;

// What a merge had to decide about one record.
typedef enum {
    RULING_REISSUED, // its id or color was taken
    RULING_SHARED,   // both sides issued its key, for the same place
    RULING_REKEYED,  // its key went to another place, so this one got `other`
    RULING_HEIR,     // its heirs led round in a circle, and now lead to `other`, or nowhere
    RULING_DOUBLED,  // the leading side made a place for the same ground, so it retired to `other`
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
    Side side; // of a place that was reissued, rekeyed or doubled
} Ruling;

typedef struct {
    Slice text;           // if it failed, every revision of both, not joined
    const Ledger *ledger; // NULL if it failed
    uint32_t taken;       // how many revisions came from theirs
    uint32_t joins;       // how many the merge added
    VEC(Ruling) rulings[RULING_TYPE_COUNT];
} Merged;

// Reads a ledger that may have several heads, or hold what git left of a merge.
bool merge_read(Arena *arena, const char *path, Slice text, History *history, Diagnostics *diags);

// The result starts with the bytes of `ours`. To join the heads of one history, give it twice.
// A disputed key is a gate, named "disputed-key". Where there is nothing to join, ids that the
// trunk had and an earlier merge took away are given back.
bool merge_histories(Arena *arena, const History *ours, const History *theirs,
                     const MergeTerms *terms, Merged *merged, Diagnostics *diags);
