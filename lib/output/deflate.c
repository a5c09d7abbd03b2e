// zlib spends its time entering every byte in its tables. A map repeats the pixel before or the row
// above nearly everywhere, so this looks only there and at one remembered place, and leaps over
// each match.
#include "output/deflate.h"

#include "base/geometry.h"
#include "output/huffman.h"

enum {
    WINDOW = 32768,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258,
    END_OF_BLOCK = 256,
    LETTERS = 286, // bytes, the end of a block, and lengths share one alphabet
    DISTANCES = 30,
    CODE_LENGTHS = 19,
    LONGEST_CODE = 15,
    LONGEST_CODE_OF_LENGTHS = 7,
    HASH_BITS = 13,
    FAR_MATCH_COST = 3, // a long distance takes about as many bits as this many bytes
};

// A repeat of earlier bytes, or at distance 0 the one byte `length`.
typedef struct {
    uint16_t length, distance;
} Token;

// A length or a distance is sent as a symbol for its range, and extra bits for its place in it.
typedef struct {
    uint32_t symbol, extra, extra_bits;
} Range;

typedef struct {
    VEC(Token) tokens;
    uint32_t letter_uses[LETTERS], distance_uses[DISTANCES];
} Block;

typedef struct {
    uint8_t *at;
    uint64_t pending;
    uint32_t pending_bits;
} BitWriter;

// Ranges double in size after every 2 ^ `group_bits` symbols.
static inline Range range_of(uint32_t value, uint32_t group_bits) {
    uint32_t extra_bits = 31 - (uint32_t)__builtin_clz(value >> group_bits | 1);
    uint32_t symbol = (extra_bits << group_bits) + (value >> extra_bits);
    return (Range){symbol, value & ((1U << extra_bits) - 1), extra_bits};
}

static inline Range length_range(uint32_t length) {
    if (length == LONGEST_MATCH) {
        return (Range){.symbol = LETTERS - 1};
    }
    Range range = range_of(length - SHORTEST_MATCH, 2);
    range.symbol += END_OF_BLOCK + 1;
    return range;
}

static inline Range distance_range(uint32_t distance) {
    return range_of(distance - 1, 1);
}

static inline uint64_t load_little_endian(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

// How many bytes from `at` on repeat those `distance` before them.
static inline uint32_t match_length(Scanlines input, size_t at, size_t distance) {
    if (distance == 0 || distance > MIN(at, WINDOW)) {
        return 0;
    }
    const uint8_t *here = input.bytes + at;
    const uint8_t *there = here - distance;
    uint32_t limit = (uint32_t)MIN(input.size - at, LONGEST_MATCH);
    uint32_t length = 0;
    for (; length + 8 <= limit; length += 8) {
        uint64_t difference =
            load_little_endian(here + length) ^ load_little_endian(there + length);
        if (difference) {
            return length + (uint32_t)__builtin_ctzll(difference) / 8;
        }
    }
    while (length < limit && here[length] == there[length]) {
        length++;
    }
    return length;
}

// How far back a token last began with the same bytes as are at `at`, perhaps.
static inline size_t recall(uint32_t *seen, Scanlines input, size_t at) {
    if (input.size - at < 8) {
        return 0;
    }
    uint64_t start = load_little_endian(input.bytes + at) << 16;
    uint32_t *slot = &seen[start * 0x9e3779b97f4a7c15 >> (64 - HASH_BITS)];
    size_t distance = at - *slot;
    *slot = (uint32_t)at;
    return distance;
}

static inline Token next_token(uint32_t *seen, Scanlines input, size_t at) {
    uint32_t run = match_length(input, at, input.pixel_size);
    Token best = {(uint16_t)run, (uint16_t)input.pixel_size};
    if (run == LONGEST_MATCH) {
        return best;
    }
    uint32_t to_beat = run + FAR_MATCH_COST;
    size_t far[] = {recall(seen, input, at), input.row_size};
    for (size_t i = 0; i < COUNT_OF(far); i++) {
        uint32_t length = match_length(input, at, far[i]);
        if (length > to_beat) {
            best = (Token){(uint16_t)length, (uint16_t)far[i]};
            to_beat = length;
        }
    }
    return best.length >= SHORTEST_MATCH ? best : (Token){.length = input.bytes[at]};
}

static Block *find_tokens(Arena *arena, Scanlines input) {
    Block *block = NEW(arena, Block, 1);
    uint32_t *seen = NEW(arena, uint32_t, 1 << HASH_BITS);
    for (size_t at = 0; at < input.size;) {
        Token token = next_token(seen, input, at);
        PUSH(arena, block->tokens, token);
        if (token.distance) {
            block->letter_uses[length_range(token.length).symbol]++;
            block->distance_uses[distance_range(token.distance).symbol]++;
            at += token.length;
        } else {
            block->letter_uses[token.length]++;
            at++;
        }
    }
    block->letter_uses[END_OF_BLOCK]++;
    return block;
}

// Takes up to 32 bits.
static inline void put_bits(BitWriter *out, uint32_t bits, uint32_t count) {
    out->pending |= (uint64_t)bits << out->pending_bits;
    out->pending_bits += count;
    if (out->pending_bits >= 32) {
        for (int i = 0; i < 4; i++) {
            out->at[i] = (uint8_t)(out->pending >> 8 * i);
        }
        out->at += 4;
        out->pending >>= 32;
        out->pending_bits -= 32;
    }
}

static void pad_to_byte(BitWriter *out) {
    for (; out->pending_bits; out->pending_bits -= MIN(out->pending_bits, 8)) {
        *out->at++ = (uint8_t)out->pending;
        out->pending >>= 8;
    }
}

static inline void put_code(BitWriter *out, Code code) {
    put_bits(out, code.bits, code.length);
}

static inline void put_range(BitWriter *out, const Code *codes, Range range) {
    Code code = codes[range.symbol];
    put_bits(out, code.bits | range.extra << code.length, code.length + range.extra_bits);
}

// Both codes are sent as the lengths of their words, and those in a third code.
static void put_codes(Arena *arena, BitWriter *out, const Code *letters, const Code *distances) {
    static const uint8_t ORDER[CODE_LENGTHS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LETTERS + DISTANCES];
    uint32_t uses[CODE_LENGTHS] = {0};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        lengths[i] = i < LETTERS ? letters[i].length : distances[i - LETTERS].length;
        uses[lengths[i]]++;
    }
    const Code *codes = huffman_codes(arena, uses, CODE_LENGTHS, LONGEST_CODE_OF_LENGTHS);
    put_bits(out, LETTERS - 257, 5);
    put_bits(out, DISTANCES - 1, 5);
    put_bits(out, CODE_LENGTHS - 4, 4);
    for (size_t i = 0; i < CODE_LENGTHS; i++) {
        put_bits(out, codes[ORDER[i]].length, 3);
    }
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        put_code(out, codes[lengths[i]]);
    }
}

Slice deflate_part(Arena *arena, Scanlines input, bool last) {
    enum { STORED = 0, DYNAMIC = 2, MOST_PER_TOKEN = 6, MOST_BESIDES = 512 };
    const Block *block = find_tokens(arena, input);
    const Code *letters = huffman_codes(arena, block->letter_uses, LETTERS, LONGEST_CODE);
    const Code *distances = huffman_codes(arena, block->distance_uses, DISTANCES, LONGEST_CODE);
    size_t room = (size_t)block->tokens.count * MOST_PER_TOKEN + MOST_BESIDES;
    uint8_t *bytes = NEW_RAW(arena, uint8_t, room);
    BitWriter out = {.at = bytes};
    put_bits(&out, DYNAMIC << 1, 3);
    put_codes(arena, &out, letters, distances);
    for (uint32_t i = 0; i < block->tokens.count; i++) {
        Token token = block->tokens.items[i];
        if (token.distance) {
            put_range(&out, letters, length_range(token.length));
            put_range(&out, distances, distance_range(token.distance));
        } else {
            put_code(&out, letters[token.length]);
        }
    }
    put_code(&out, letters[END_OF_BLOCK]);
    // An empty stored block is how a stream gets to a whole byte: its size, 0, and that inverted.
    put_bits(&out, STORED << 1 | last, 3);
    pad_to_byte(&out);
    put_bits(&out, 0xffff0000, 32);
    return (Slice){(const char *)bytes, (size_t)(out.at - bytes)};
}
