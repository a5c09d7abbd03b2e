// How each character is spelled in a slug.
#pragma once

#include "base/text.h"

// Letters and digits, "_" for a break between words, or "" for a mark that vanishes. `bytes` is
// NULL for a character that the table lacks. `encoded` is what utf8_next() cut off for it.
Slice slug_spelling(uint32_t code_point, Slice encoded);
