// Works out the revision that joins two heads. Private to merge.h's functions.
//
// Replay weaves two branches together in an order that means nothing. So the join decides what
// each record should be from what each side made of their common past, and states that wherever
// the weave comes out otherwise.
#pragma once

#include "ledger/issue.h"
#include "ledger/merge.h"
#include "ledger/state.h"

// One key, as each of the three had it. Any may be NULL.
typedef struct {
    const Record *base;
    Record *sides[SIDE_COUNT];
    const Record *woven; // as replay leaves it; NULL for a key that the join issues
} Versions;

typedef struct {
    Arena *arena;
    Ledger *base, *sides[SIDE_COUNT]; // all measured alike
    Ledger *joined;                   // starts as the weave, and is changed to what it should be
    VEC(Versions) versions;           // by joined record
    Issuer issuer;
    Merged *merged;
    Diagnostics *diags;
} Join;

// Gives the revision's events, and adds its rulings to `merged`.
bool join_heads(Arena *arena, const History *history, const uint32_t heads[SIDE_COUNT], Picks picks,
                Merged *merged, Slice *events, Diagnostics *diags);

// Settles the keys that both sides issued. Afterwards both versions of a key are of one place.
bool join_twins(Join *join, Picks picks);

// Gives each record an id and a color that no other has.
void join_numbers(Join *join);
