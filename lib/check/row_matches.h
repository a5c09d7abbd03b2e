// Finds the cells that patterns with --column stand for.
#pragma once

#include "check/matches.h"

// Adds those of one rule, in the order of the text. `lists` counts the file's lists.
void row_matches_add(Arena *arena, const Rules *rules, uint32_t rule, Slice text, uint32_t *lists,
                     PatternMatches *matches);
