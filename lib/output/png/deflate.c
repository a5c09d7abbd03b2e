// zlib spends its time entering every byte in its tables. A map repeats the pixel before or the row
// above nearly everywhere, so this looks only there and at one remembered place, and leaps over
// each match. docs/speed.md compares it with the libraries.
#include "output/png/deflate.h"

enum {
    END_OF_BLOCK = 256,
    LETTERS = 286, // bytes, the end of a block, and lengths share one alphabet
    DISTANCES = 30,
    NO_DISTANCE = DISTANCES,
    BYTES = 256,
    FIRSTS = BYTES + LONGEST_MATCH + 1,
    CODE_LENGTHS = 19,
    LONGEST_CODE = 15,
    LONGEST_CODE_OF_LENGTHS = 7,
    HASH_BITS = 13,     // a table of 32 KB, which fits the first-level cache
    FAR_MATCH_COST = 3, // a long distance takes about as many bits as this many bytes
};

// A length or a distance is sent as a symbol for its range, and extra bits for its place in it.
typedef struct {
    uint32_t symbol, extra, extra_bits;
} CodedRange;

typedef struct {
    uint32_t letter_uses[LETTERS], distance_uses[DISTANCES + 1];
} SymbolCounts;

typedef struct {
    uint8_t *at;
    uint64_t pending;
    uint32_t pending_bits;
} BitWriter;

// Ranges double in size after every 2 ^ `group_bits` symbols.
static inline CodedRange range_of(uint32_t value, uint32_t group_bits) {
    uint32_t extra_bits = 31 - (uint32_t)__builtin_clz(value >> group_bits | 1);
    uint32_t symbol = (extra_bits << group_bits) + (value >> extra_bits);
    return (CodedRange){symbol, value & ((1U << extra_bits) - 1), extra_bits};
}

static inline CodedRange length_range(uint32_t length) {
    if (length == LONGEST_MATCH) {
        return (CodedRange){.symbol = LETTERS - 1};
    }
    CodedRange range = range_of(length - SHORTEST_MATCH, 2);
    range.symbol += END_OF_BLOCK + 1;
    return range;
}

static inline CodedRange distance_range(uint32_t distance) {
    return range_of(distance - 1, 1);
}

static inline uint64_t little_endian(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline uint64_t load_little_endian(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

// How many bytes from `at` on repeat those `distance` before them.
static inline uint32_t match_length(Scanlines input, size_t at, size_t distance) {
    if (distance == 0 || distance > MIN(at, DEFLATE_WINDOW)) {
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

void tokens_find(Tokens *tokens, Scanlines input) {
    uint32_t *seen = NEW(tokens->arena, uint32_t, 1 << HASH_BITS);
    for (size_t at = 0; at < input.size;) {
        Token token = next_token(seen, input, at);
        PUSH(tokens->arena, tokens->list, token);
        at += token.distance ? token.length : 1;
    }
}

// A token's two halves as symbols. A byte has no distance, and gets NO_DISTANCE, which has no bits.
typedef struct {
    uint32_t first; // a byte, or BYTES + a length
    CodedRange distance;
} Symbols;

static inline Symbols symbols_of(Token token) {
    uint32_t is_repeat = token.distance != 0;
    CodedRange distance = distance_range(token.distance + 1 - is_repeat);
    distance.symbol += (1 - is_repeat) * NO_DISTANCE;
    return (Symbols){token.length + is_repeat * BYTES, distance};
}

static CodedRange letter_of(uint32_t first) {
    return first < BYTES ? (CodedRange){.symbol = first}
                         : length_range(MAX(first - BYTES, SHORTEST_MATCH));
}

static SymbolCounts count_symbols(const Tokens *tokens) {
    SymbolCounts counts = {.letter_uses[END_OF_BLOCK] = 1};
    uint32_t uses[FIRSTS] = {0};
    for (uint32_t i = 0; i < tokens->list.count; i++) {
        Symbols symbols = symbols_of(tokens->list.items[i]);
        uses[symbols.first]++;
        counts.distance_uses[symbols.distance.symbol]++;
    }
    for (uint32_t first = 0; first < FIRSTS; first++) {
        counts.letter_uses[letter_of(first).symbol] += uses[first];
    }
    return counts;
}

// Takes up to 56 bits. It always stores eight bytes, which spares a branch that no one could
// foresee.
static inline void put_bits(BitWriter *out, uint64_t bits, uint32_t count) {
    out->pending |= bits << out->pending_bits;
    out->pending_bits += count;
    uint64_t bytes = little_endian(out->pending);
    memcpy(out->at, &bytes, sizeof bytes);
    out->at += out->pending_bits / 8;
    out->pending >>= out->pending_bits & ~7U;
    out->pending_bits %= 8;
}

static inline void put_code(BitWriter *out, HuffmanCode code) {
    put_bits(out, code.bits, code.length);
}

typedef struct {
    uint32_t bits, count;
} BitString;

static inline BitString word_of(HuffmanCode code, CodedRange range) {
    return (BitString){code.bits | range.extra << code.length, code.length + range.extra_bits};
}

static void put_tokens(BitWriter *writer, const Tokens *tokens, const HuffmanCode *letters,
                       const HuffmanCode *distances) {
    BitString firsts[FIRSTS];
    for (uint32_t first = 0; first < FIRSTS; first++) {
        firsts[first] = word_of(letters[letter_of(first).symbol], letter_of(first));
    }
    HuffmanCode seconds[DISTANCES + 1] = {0};
    memcpy(seconds, distances, DISTANCES * sizeof *distances);
    BitWriter out = *writer;
    const Token *list = tokens->list.items;
    for (uint32_t i = 0, count = tokens->list.count; i < count; i++) {
        Symbols symbols = symbols_of(list[i]);
        BitString first = firsts[symbols.first];
        BitString second = word_of(seconds[symbols.distance.symbol], symbols.distance);
        put_bits(&out, first.bits | (uint64_t)second.bits << first.count,
                 first.count + second.count);
    }
    *writer = out;
}

// Both codes are sent as the lengths of their words, and those in a third code.
static void put_codes(Arena *arena, BitWriter *out, const HuffmanCode *letters,
                      const HuffmanCode *distances) {
    static const uint8_t ORDER[CODE_LENGTHS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LETTERS + DISTANCES];
    uint32_t uses[CODE_LENGTHS] = {0};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        lengths[i] = i < LETTERS ? letters[i].length : distances[i - LETTERS].length;
        uses[lengths[i]]++;
    }
    const HuffmanCode *codes = huffman_codes(arena, uses, CODE_LENGTHS, LONGEST_CODE_OF_LENGTHS);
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

Slice deflate_part(const Tokens *tokens, bool last) {
    enum { STORED = 0, DYNAMIC = 2, MOST_PER_TOKEN = 6, MOST_BESIDES = 512 };
    Arena *arena = tokens->arena;
    SymbolCounts counts = count_symbols(tokens);
    const HuffmanCode *letters = huffman_codes(arena, counts.letter_uses, LETTERS, LONGEST_CODE);
    const HuffmanCode *distances =
        huffman_codes(arena, counts.distance_uses, DISTANCES, LONGEST_CODE);
    size_t room = (size_t)tokens->list.count * MOST_PER_TOKEN + MOST_BESIDES;
    uint8_t *bytes = NEW_RAW(arena, uint8_t, room);
    BitWriter out = {.at = bytes};
    put_bits(&out, DYNAMIC << 1, 3);
    put_codes(arena, &out, letters, distances);
    put_tokens(&out, tokens, letters, distances);
    put_code(&out, letters[END_OF_BLOCK]);
    // An empty stored block is how a stream gets to a whole byte: its size, 0, and that inverted.
    put_bits(&out, STORED << 1 | last, 3);
    put_bits(&out, 0, (8 - out.pending_bits) % 8);
    put_bits(&out, 0xffff0000, 32);
    return (Slice){(const char *)bytes, (size_t)(out.at - bytes)};
}
