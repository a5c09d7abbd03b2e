// Results that are kept from one round of work to the next, under a hash of all that they depend
// on.
#pragma once

#include "base/arena.h"

typedef struct Memo Memo;

// It is freed with `arena`.
Memo *memo_create(Arena *arena);

// Makes a result wholly in `arena`.
typedef const void *MemoMaker(Arena *arena, void *context);

// The result that an earlier round made under `key`, or else a new one. It lasts until a round ends
// that has not asked for it. With no memo, a new one in `arena`. Any thread may ask.
const void *memo_get(Memo *memo, uint64_t key, Arena *arena, MemoMaker *make, void *context);

// For a result that is made anew in each round, from the one before: what an earlier round made
// under `key`, or NULL. That one is dropped when this round ends.
const void *memo_take(Memo *memo, uint64_t key);

// Between rounds. A failure of the system, unlike a result, does not follow from its key.
void memo_clear(Memo *memo);

// Ends a round. One that was cut short should not `forget` what it never came to ask for.
void memo_end_round(Memo *memo, bool forget);
