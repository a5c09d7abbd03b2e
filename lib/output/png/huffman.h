// Prefix codes, as deflate defines them.
#pragma once

#include "base/arena.h"

typedef struct {
    uint16_t bits;  // the first to be sent is the lowest
    uint8_t length; // 0 for a symbol without a code
} HuffmanCode;

// A complete canonical code, with none longer than `longest` bits, for each symbol that has uses.
// There are at least two symbols, and at most 2 ^ `longest`.
HuffmanCode *huffman_codes(Arena *arena, const uint32_t *uses, uint32_t symbols, uint32_t longest);
