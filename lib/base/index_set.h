// A set of numbers as a rising list, for where a flag for each possible one would cost too much.
#pragma once

#include "base/arena.h"

// A copy that rises, and has each once.
Indexes sort_unique(Arena *arena, Indexes numbers);

// How many of a rising list are less than `number`.
uint32_t indexes_below(Indexes rising, uint32_t number);

static inline bool indexes_have(Indexes rising, uint32_t number) {
    uint32_t at = indexes_below(rising, number);
    return at < rising.count && rising.items[at] == number;
}
