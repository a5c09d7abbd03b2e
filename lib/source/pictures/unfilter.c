// Flat colors filter to long stretches of zeroes. Along those a pixel repeats for as long as the
// one above it does, so only the ends of runs are worked out.
#include "source/pictures/unfilter.h"

#include <stdlib.h>

enum { NONE_FILTER, SUB, UP, AVERAGE, PAETH };

static const uint64_t LOW_BITS = 0x7f7f7f7f7f7f7f7f;

static inline bool is_blank(const uint8_t block[UNFILTER_OVERREAD]) {
    typedef uint64_t WordPair __attribute__((vector_size(2 * sizeof(uint64_t))));
    WordPair any = {0};
    for (size_t at = 0; at < UNFILTER_OVERREAD; at += sizeof any) {
        WordPair pair;
        memcpy(&pair, block + at, sizeof pair);
        any |= pair;
    }
    return !(any[0] | any[1]);
}

// The first byte from `at` on that is not zero, or `end`.
static inline size_t pass_zeroes(const uint8_t *filtered, size_t at, size_t end) {
    enum { WORD = sizeof(uint64_t) };
    uint64_t word = stored_bytes(filtered + at, WORD);
    if (!word) {
        while (at < end && is_blank(filtered + at)) {
            at += UNFILTER_OVERREAD;
        }
        while (at < end && !(word = stored_bytes(filtered + at, WORD))) {
            at += WORD;
        }
    }
    return word ? MIN(at + (size_t)__builtin_ctzll(word) / 8, end) : end;
}

static inline uint64_t paeth(int left, int above, int corner) {
    int to_left = abs(above - corner);
    int to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    int takes_corner = -(to_corner < to_above);
    int other = above ^ ((above ^ corner) & takes_corner);
    int takes_other = -(MIN(to_above, to_corner) < to_left);
    return (uint64_t)(left ^ ((left ^ other) & takes_other));
}

static inline uint64_t predict(uint8_t filter, uint64_t left, uint64_t above, uint64_t corner,
                               size_t size) {
    if (filter == AVERAGE) {
        return (left & above) + ((left ^ above) >> 1 & LOW_BITS);
    }
    if (filter != PAETH) {
        return filter == SUB ? left : above;
    }
    uint64_t bytes = 0;
    for (size_t shift = 0; shift < 8 * size; shift += 8) {
        bytes |=
            paeth((uint8_t)(left >> shift), (uint8_t)(above >> shift), (uint8_t)(corner >> shift))
            << shift;
    }
    return bytes;
}

static inline uint64_t add_bytes(uint64_t a, uint64_t b) {
    return ((a & LOW_BITS) + (b & LOW_BITS)) ^ ((a ^ b) & ~LOW_BITS);
}

static inline uint32_t undo(uint8_t filter, const uint8_t *filtered, size_t size, size_t width,
                            const StoredRun *above, StoredRun *runs) {
    uint64_t left = 0;
    uint64_t corner = 0;
    uint32_t count = 0;
    for (size_t x = 0; x < width;) {
        uint64_t bytes = add_bytes(stored_bytes(filtered + x * size, size),
                                   predict(filter, left, above->bytes, corner, size));
        count += (uint32_t)(bytes != left) | (x == 0);
        left = bytes;
        corner = above->bytes;
        x++;
        if (filter == PAETH || predict(filter, left, corner, corner, size) == left) {
            x = pass_zeroes(filtered, x * size, (size_t)above->x1 * size) / size;
        }
        runs[count - 1] = (StoredRun){bytes, (int32_t)x};
        above += (size_t)above->x1 == x;
    }
    return count;
}

__attribute__((flatten)) StoredRuns unfilter_row(const uint8_t *filtered, size_t pixel_size,
                                                 StoredRuns above, StoredRun *room) {
    uint8_t filter = *filtered++;
    StoredRun zeroes = {0, above.items[above.count - 1].x1};
    const StoredRun *over = filter > SUB ? above.items : &zeroes;
    size_t width = (size_t)zeroes.x1;
    // The usual sizes get copies of their own, with the loops unrolled.
    uint32_t count = filter > PAETH    ? 0
                     : pixel_size == 1 ? undo(filter, filtered, 1, width, over, room)
                     : pixel_size == 3 ? undo(filter, filtered, 3, width, over, room)
                     : pixel_size == 4 ? undo(filter, filtered, 4, width, over, room)
                                       : undo(filter, filtered, pixel_size, width, over, room);
    return (StoredRuns){room, count, count};
}
