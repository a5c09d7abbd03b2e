// From a name to the stem of its key. The table is frozen: ledgers depend on every entry.
#pragma once

#include "base/text.h"

// Matches [a-z0-9_]+, with no underscore at either end or next to another. `name` is UTF-8.
// A name with letters that the table lacks gets a stem made from its hash.
const char *slug_of(Arena *arena, const char *name);

// Letters and digits, "_" for a break between words, or "" for a mark that vanishes. `bytes` is
// NULL for a character that the table lacks. `encoded` is what utf8_next() cut off for it.
Slice slug_spelling(uint32_t code_point, Slice encoded);
