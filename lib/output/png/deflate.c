// Writes tokens as a block of deflate, in the codes that suit them.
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
};

// A length or a distance is sent as a symbol for its range, and extra bits for its place in it.
typedef struct {
    uint32_t symbol, extra, extra_bits;
} CodedRange;

typedef struct {
    uint32_t letter_uses[LETTERS], distance_uses[DISTANCES];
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

// A token's two halves as symbols. A byte has no distance, and gets NO_DISTANCE, which has no bits.
typedef struct {
    uint16_t first; // a byte, or BYTES + a length
    uint16_t distance, distance_extra;
} Symbols;

static inline Symbols symbols_of(Token token) {
    uint32_t is_repeat = token.distance != 0;
    CodedRange distance = distance_range(token.distance + 1 - is_repeat);
    return (Symbols){(uint16_t)(token.length + is_repeat * BYTES),
                     (uint16_t)(distance.symbol + (1 - is_repeat) * NO_DISTANCE),
                     (uint16_t)distance.extra};
}

static CodedRange letter_of(uint32_t first) {
    return first < BYTES ? (CodedRange){.symbol = first}
                         : length_range(MAX(first - BYTES, SHORTEST_MATCH));
}

static SymbolCounts count_symbols(const Symbols *symbols, uint32_t count) {
    enum { TALLIES = 4 }; // most tokens are bytes, and would each wait for the one count
    uint32_t uses[FIRSTS] = {0};
    uint32_t distance_uses[DISTANCES + 1][TALLIES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uses[symbols[i].first]++;
        distance_uses[symbols[i].distance][i % TALLIES]++;
    }
    SymbolCounts counts = {.letter_uses[END_OF_BLOCK] = 1};
    for (uint32_t first = 0; first < FIRSTS; first++) {
        counts.letter_uses[letter_of(first).symbol] += uses[first];
    }
    for (uint32_t i = 0; i < DISTANCES * TALLIES; i++) {
        counts.distance_uses[i / TALLIES] += distance_uses[i / TALLIES][i % TALLIES];
    }
    return counts;
}

// Takes up to 56 bits. It always stores eight bytes, which spares a branch that no one could
// foresee.
static inline void put_bits(BitWriter *out, uint64_t bits, uint32_t count) {
    out->pending |= bits << out->pending_bits;
    out->pending_bits += count;
    uint64_t bytes = out->pending;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    memcpy(out->at, &bytes, sizeof bytes);
    out->at += out->pending_bits / 8;
    out->pending >>= out->pending_bits & ~7U;
    out->pending_bits %= 8;
}

static inline void put_code(BitWriter *out, HuffmanCode code) {
    put_bits(out, code.bits, code.length);
}

// A code, and how many bits it has with the extra ones that follow it.
typedef struct {
    uint32_t bits;
    uint8_t code_length, length;
} CodeWord;

static CodeWord word_of(HuffmanCode code, CodedRange range) {
    return (CodeWord){code.bits | range.extra << code.length, code.length,
                      (uint8_t)(code.length + range.extra_bits)};
}

static void put_tokens(BitWriter *writer, const Symbols *symbols, uint32_t count,
                       const HuffmanCode *letters, const HuffmanCode *distances) {
    CodeWord firsts[FIRSTS];
    for (uint32_t first = 0; first < FIRSTS; first++) {
        firsts[first] = word_of(letters[letter_of(first).symbol], letter_of(first));
    }
    CodeWord seconds[DISTANCES + 1] = {0};
    for (uint32_t i = 0; i < DISTANCES; i++) {
        seconds[i] = word_of(distances[i], (CodedRange){.extra_bits = MAX(i / 2, 1) - 1});
    }
    BitWriter out = *writer;
    for (uint32_t i = 0; i < count; i++) {
        const CodeWord *first = &firsts[symbols[i].first];
        const CodeWord *second = &seconds[symbols[i].distance];
        uint64_t distance = second->bits | (uint64_t)symbols[i].distance_extra
                                               << second->code_length;
        put_bits(&out, first->bits | distance << first->length,
                 (uint32_t)first->length + second->length);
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
    Symbols *symbols = NEW_RAW(arena, Symbols, tokens->list.count);
    for (uint32_t i = 0; i < tokens->list.count; i++) {
        symbols[i] = symbols_of(tokens->list.items[i]);
    }
    SymbolCounts counts = count_symbols(symbols, tokens->list.count);
    const HuffmanCode *letters = huffman_codes(arena, counts.letter_uses, LETTERS, LONGEST_CODE);
    const HuffmanCode *distances =
        huffman_codes(arena, counts.distance_uses, DISTANCES, LONGEST_CODE);
    size_t room = (size_t)tokens->list.count * MOST_PER_TOKEN + MOST_BESIDES;
    uint8_t *bytes = NEW_RAW(arena, uint8_t, room);
    BitWriter out = {.at = bytes};
    put_bits(&out, DYNAMIC << 1, 3);
    put_codes(arena, &out, letters, distances);
    put_tokens(&out, symbols, tokens->list.count, letters, distances);
    put_code(&out, letters[END_OF_BLOCK]);
    // An empty stored block is how a stream gets to a whole byte: its size, 0, and that inverted.
    put_bits(&out, STORED << 1 | last, 3);
    put_bits(&out, 0, (8 - out.pending_bits) % 8);
    put_bits(&out, 0xffff0000, 32);
    return (Slice){(const char *)bytes, (size_t)(out.at - bytes)};
}
