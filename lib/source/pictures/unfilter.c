// Undoes PNG's row filters.
//
// Flat colors filter to long stretches of zeroes, which these leap over.
#include "source/pictures/png_rows.h"

#include <stdlib.h>
#include <string.h>

enum { NONE_FILTER, SUB, UP, AVERAGE, PAETH };

// Twenty-four bytes hold a whole number of pixels of any size.
enum { LARGEST_PIXEL = 8, PATTERN = 24 };

// How many whole pixels' bytes are zero from `at` on, or a few less.
static inline size_t count_zeroes(const uint8_t *filtered, size_t at, size_t size, size_t pixel) {
    size_t end = at;
    for (uint64_t word; end + sizeof word <= size; end += sizeof word) {
        memcpy(&word, filtered + end, sizeof word);
        if (word) {
            break;
        }
    }
    return (end - at) / pixel * pixel;
}

static inline void undo_sub(const uint8_t *filtered, uint8_t *row, size_t size, size_t pixel) {
    memcpy(row, filtered, pixel);
    for (size_t at = pixel; at < size;) {
        size_t zeroes = count_zeroes(filtered, at, size, pixel);
        for (size_t end = at + (zeroes > PATTERN ? PATTERN
                                : zeroes         ? zeroes
                                                 : pixel);
             at < end; at++) {
            row[at] = (uint8_t)(row[at - pixel] + filtered[at]);
        }
        if (zeroes >= 2 * PATTERN) {
            uint8_t pattern[PATTERN];
            memcpy(pattern, row + at - PATTERN, PATTERN);
            for (; zeroes >= 2 * PATTERN; zeroes -= PATTERN, at += PATTERN) {
                memcpy(row + at, pattern, PATTERN);
            }
        }
    }
}

static inline uint8_t paeth(int left, int above, int corner) {
    int to_left = abs(above - corner);
    int to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    int other = to_above <= to_corner ? above : corner;
    return (uint8_t)(to_left <= to_above && to_left <= to_corner ? left : other);
}

// Where the pixel to the left is as it was in the row above, the prediction is the pixel above.
static inline void undo_paeth(const uint8_t *filtered, uint8_t *row, size_t size, size_t pixel) {
    uint8_t left[LARGEST_PIXEL] = {0};
    uint8_t corner[LARGEST_PIXEL] = {0};
    for (size_t at = 0; at < size;) {
        unsigned changed = 0;
        for (size_t i = 0; i < pixel; i++, at++) {
            uint8_t above = row[at];
            left[i] = row[at] = (uint8_t)(filtered[at] + paeth(left[i], above, corner[i]));
            corner[i] = above;
            changed |= above ^ left[i];
        }
        at += changed ? 0 : count_zeroes(filtered, at, size, pixel);
    }
}

static inline bool undo(uint8_t filter, const uint8_t *restrict filtered, uint8_t *restrict row,
                        size_t size, size_t pixel) {
    switch (filter) {
    case NONE_FILTER:
        memcpy(row, filtered, size);
        return true;
    case SUB:
        undo_sub(filtered, row, size, pixel);
        return true;
    case UP:
        for (size_t at = 0; at < size; at++) {
            row[at] = (uint8_t)(row[at] + filtered[at]);
        }
        return true;
    case AVERAGE:
        for (size_t at = 0; at < size; at++) {
            row[at] = (uint8_t)(filtered[at] + (row[at] + (at < pixel ? 0 : row[at - pixel])) / 2);
        }
        return true;
    case PAETH:
        undo_paeth(filtered, row, size, pixel);
        return true;
    default:
        return false;
    }
}

bool unfilter_row(uint8_t filter, const uint8_t *restrict filtered, uint8_t *restrict row,
                  size_t size, size_t pixel_size) {
    // The usual sizes get copies of their own, with the loops unrolled.
    switch (pixel_size) {
    case 1:
        return undo(filter, filtered, row, size, 1);
    case 3:
        return undo(filter, filtered, row, size, 3);
    case 4:
        return undo(filter, filtered, row, size, 4);
    default:
        return pixel_size > 0 && pixel_size <= LARGEST_PIXEL &&
               undo(filter, filtered, row, size, pixel_size);
    }
}
