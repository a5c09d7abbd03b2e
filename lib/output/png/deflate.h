// A deflate compressor (RFC 1951) for pictures of flat colors, whose parts can be made at once.
#pragma once

#include "base/runmap.h"
#include "base/text.h"

enum { DEFLATE_WINDOW = 32768, SHORTEST_MATCH = 3, LONGEST_MATCH = 258, ADLER_BASE = 65521 };

// A repeat of earlier bytes, or at distance 0 the one byte `length`.
typedef struct {
    uint16_t length, distance;
} Token;

// Start them as `(Tokens){.arena = arena}`.
typedef struct {
    Arena *arena;
    VEC(Token) list;
} Tokens;

static inline void tokens_byte(Tokens *tokens, uint8_t byte) {
    PUSH(tokens->arena, tokens->list, (Token){byte, 0});
}

// Of any length from SHORTEST_MATCH up.
static inline void tokens_repeat(Tokens *tokens, uint32_t length, uint32_t distance) {
    while (length) {
        uint32_t part = length <= LONGEST_MATCH                   ? length
                        : length < LONGEST_MATCH + SHORTEST_MATCH ? length - SHORTEST_MATCH
                                                                  : LONGEST_MATCH;
        PUSH(tokens->arena, tokens->list, (Token){(uint16_t)part, (uint16_t)distance});
        length -= part;
    }
}

enum { SCANLINE_SLACK = 32 };

typedef struct {
    const uint8_t *bytes; // with SCANLINE_SLACK zeroes after them
    size_t size;
    uint32_t pixel_size, row_size; // in bytes: the distances at which repeats are likeliest
} Scanlines;

Tokens tokens_find(Arena *arena, Scanlines input);

// Their Adler-32 checksum.
uint32_t scanlines_checksum(Scanlines input);

// One part of a stream. It refers to no earlier part and ends on a whole byte, so parts can be
// joined as they are. Only the `last` closes the stream.
Slice deflate_part(const Tokens *tokens, bool last);

typedef struct {
    uint16_t bits;  // the first to be sent is the lowest
    uint8_t length; // 0 for a symbol without a code
} HuffmanCode;

// A complete canonical code, with none longer than `longest` bits, for each symbol that has uses.
// There are at least two symbols, and at most 2 ^ `longest`.
HuffmanCode *huffman_codes(Arena *arena, const uint32_t *uses, uint32_t symbols, uint32_t longest);

// The rows `top` to `bottom` - 1 of a full map whose values are indexes of `colors`, each after the
// filter byte 0. Returns their Adler-32 checksum.
uint32_t flat_rows_pack(Tokens *tokens, const RunMap *map, const uint32_t *colors, int32_t top,
                        int32_t bottom);
