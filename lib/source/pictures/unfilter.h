// Undoes PNG's row filters, on runs of equal pixels.
#pragma once

#include "base/arena.h"

#include <string.h>

// It starts where the one before it ends. Below 8 bits, a byte counts as a pixel.
typedef struct {
    uint64_t bytes; // of one pixel, the first lowest
    int32_t x1;
} StoredRun;

typedef VEC(StoredRun) StoredRuns;

enum { UNFILTER_OVERREAD = 64 }; // bytes past a row's end, which must be there but do not count

// `size` is at most 8, and 8 bytes can be read.
static inline uint64_t stored_bytes(const uint8_t *pixel, size_t size) {
    uint64_t word;
    memcpy(&word, pixel, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return size < sizeof word ? word & ~(UINT64_MAX << 8 * size) : word;
}

// `filtered` is a filter's number and then a row as wide as `above`. Returns the runs, which it
// puts in `room`, or none if there is no such filter.
StoredRuns unfilter_row(const uint8_t *filtered, size_t pixel_size, StoredRuns above,
                        StoredRun *room);
