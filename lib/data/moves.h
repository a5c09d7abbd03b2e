// The moves of values that are due, in the order in which they happen.
#pragma once

#include "data/due.h"

typedef struct {
    uint32_t record;
    int64_t weight;
} Taker;

// One record gives to those that were born in one revision, or gives all away as it retires.
typedef struct {
    uint32_t giver;
    uint32_t step; // the revision's place among all, the oldest first
    bool retires;
    int64_t kept;      // the weight of what the giver keeps
    VEC(Taker) takers; // one of weight 0 is there only to copy from its origin
} DataMove;

typedef VEC(DataMove) DataMoves;

// Each revision's place among all. They go by depth and then by id, so that the order of two
// branches in the file does not show.
uint32_t *revision_steps(Arena *arena, const History *history);

DataMoves moves_plan(Arena *arena, const Ledger *ledger, Due due, bool divides);
