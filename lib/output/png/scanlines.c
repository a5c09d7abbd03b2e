// Finds the repeats in painted rows.
//
// zlib spends its time entering every byte in its tables. A map repeats the pixel before or the row
// above nearly everywhere, so this looks only there and at one remembered place, and leaps over
// each match. docs/speed.md compares it with the libraries.
//
// No one can foresee whether a token will be a byte or a repeat, so it is chosen without a branch.
// Each then has to wait for the one before it, and the processor is kept busy by going through
// several stretches of the input side by side.
#include "output/png/deflate.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    STRETCHES = 4,
    HASH_BITS = 12,          // the tables of all stretches together fit the first-level cache
    GLANCE = SCANLINE_SLACK, // bytes that are compared at once
    FAR_MATCH_COST = 3,      // a long distance takes about as many bits as this many bytes
    RANK_UNIT = 2 * DEFLATE_WINDOW,
};

typedef struct {
    uint32_t at, end;
    Token *next;
    uint16_t seen[1 << HASH_BITS]; // where a token last began with such bytes: the low bits of it
} ScanStretch;

// How many of the next GLANCE bytes are the same.
static inline uint32_t glance(const uint8_t *here, const uint8_t *there) {
#ifdef __SSE2__
    uint64_t same = 0;
    for (int i = 0; i < GLANCE; i += (int)sizeof(__m128i)) {
        __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(here + i)),
                                       _mm_loadu_si128((const void *)(there + i)));
        same |= (uint64_t)(uint32_t)_mm_movemask_epi8(equal) << i;
    }
    return (uint32_t)__builtin_ctzll(~same);
#else
    for (uint32_t length = 0; length < GLANCE; length += sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], here + length, sizeof *words);
        memcpy(&words[1], there + length, sizeof *words);
        uint64_t difference = words[0] ^ words[1];
        if (difference) {
            bool is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
            int same = is_big_endian ? __builtin_clzll(difference) : __builtin_ctzll(difference);
            return length + (uint32_t)same / 8;
        }
    }
    return GLANCE;
#endif
}

// Of a match that is known to last for a glance.
static inline uint32_t whole_length(const uint8_t *here, uint32_t distance, uint32_t limit) {
    uint32_t length = GLANCE;
    for (uint32_t more = GLANCE; more == GLANCE && length < limit; length += more) {
        more = glance(here + length, here + length - distance);
    }
    return MIN(length, limit);
}

// How far back a token last began with the same four bytes, perhaps.
static inline uint32_t recall(ScanStretch *stretch, const uint8_t *here) {
    uint32_t start =
        here[0] | (uint32_t)here[1] << 8 | (uint32_t)here[2] << 16 | (uint32_t)here[3] << 24;
    uint16_t *slot = &stretch->seen[start * 0x9e3779b1U >> (32 - HASH_BITS)];
    uint32_t distance = (stretch->at - *slot - 1) % DEFLATE_WINDOW + 1;
    *slot = (uint16_t)stretch->at;
    return distance;
}

// A match as one number, which is greater for a longer one and then for a nearer one.
static inline uint32_t rank_match(const uint8_t *here, uint32_t distance) {
    return (glance(here, here - distance) + 1) * RANK_UNIT - distance;
}

static inline void find_token(ScanStretch *stretch, const Scanlines *input) {
    uint32_t at = stretch->at;
    const uint8_t *here = input->bytes + at;
    uint32_t row = MIN(input->row_size, at);
    uint32_t recalled = recall(stretch, here);
    uint32_t run = rank_match(here, input->pixel_size);
    uint32_t above = rank_match(here, row);
    uint32_t far = rank_match(here, MIN(recalled, at));
    far = MAX(far, above);
    uint32_t best = far > run + FAR_MATCH_COST * RANK_UNIT ? far : run;
    uint32_t length = best / RANK_UNIT;
    uint32_t distance = RANK_UNIT - best % RANK_UNIT;
    uint32_t left = stretch->end - at;
    if (__builtin_expect(length == GLANCE, 0)) {
        uint32_t limit = MIN(left, LONGEST_MATCH);
        length = whole_length(here, distance, limit);
        if (length < limit && above / RANK_UNIT == GLANCE && distance != row) {
            uint32_t other = whole_length(here, row, limit);
            distance = other > length + FAR_MATCH_COST ? row : distance;
            length = distance == row ? other : length;
        }
    }
    length = MIN(length, left);
    uint32_t if_repeat = 0 - (uint32_t)(length >= SHORTEST_MATCH); // all ones, or none
    *stretch->next++ = (Token){(uint16_t)((length & if_repeat) | (*here & ~if_repeat)),
                               (uint16_t)(distance & if_repeat)};
    stretch->at = at + 1 + ((length - 1) & if_repeat);
}

Tokens tokens_find(Arena *arena, Scanlines input) {
    input.row_size = input.row_size <= DEFLATE_WINDOW ? input.row_size : input.pixel_size;
    Token *list = NEW_RAW(arena, Token, input.size);
    // The first pixel has nothing before it to look at.
    uint32_t count = (uint32_t)MIN(input.pixel_size, input.size);
    for (uint32_t i = 0; i < count; i++) {
        list[i] = (Token){.length = input.bytes[i]};
    }
    ScanStretch *stretches = NEW(arena, ScanStretch, STRETCHES);
    for (uint32_t i = 0, at = count; i < STRETCHES; at = stretches[i++].end) {
        stretches[i].at = at;
        stretches[i].end = at + (uint32_t)(input.size - at) / (STRETCHES - i);
        stretches[i].next = list + at;
    }
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (ScanStretch *stretch = stretches; stretch < stretches + STRETCHES; stretch++) {
            if (stretch->at < stretch->end) {
                find_token(stretch, &input);
                is_busy = true;
            }
        }
    }
    for (uint32_t i = 0, start = count; i < STRETCHES; start = stretches[i++].end) {
        size_t found = (size_t)(stretches[i].next - (list + start));
        memmove(list + count, list + start, found * sizeof *list);
        count += (uint32_t)found;
    }
    return (Tokens){arena, {list, count, (uint32_t)input.size}};
}

// A block is summed down its columns, which the compiler does for many at once.
uint32_t scanlines_checksum(Scanlines input) {
    enum { COLUMNS = 32, ROWS = 16, BLOCK = COLUMNS * ROWS }; // so that a column fits 16 bits
    uint32_t sum = 1;
    uint32_t sum_of_sums = 0;
    size_t at = 0;
    for (; at + BLOCK <= input.size; at += BLOCK) {
        uint16_t sums[COLUMNS] = {0};
        uint16_t sums_of_sums[COLUMNS] = {0};
        for (const uint8_t *row = input.bytes + at; row < input.bytes + at + BLOCK;
             row += COLUMNS) {
            for (int x = 0; x < COLUMNS; x++) {
                sums_of_sums[x] = (uint16_t)(sums_of_sums[x] + sums[x]);
                sums[x] = (uint16_t)(sums[x] + row[x]);
            }
        }
        sum_of_sums += BLOCK * sum;
        for (uint32_t x = 0; x < COLUMNS; x++) {
            sum_of_sums += (uint32_t)COLUMNS * sums_of_sums[x] + (COLUMNS - x) * sums[x];
            sum += sums[x];
        }
        sum %= ADLER_BASE;
        sum_of_sums %= ADLER_BASE;
    }
    for (; at < input.size; at++) {
        sum += input.bytes[at];
        sum_of_sums += sum;
    }
    return sum_of_sums % ADLER_BASE << 16 | sum % ADLER_BASE;
}
