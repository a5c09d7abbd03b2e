#include "source/pictures/decoder.h"

// The first byte from `at` on that differs from the one `stride` before it, or `size`.
static inline size_t next_change(const uint8_t *row, size_t at, size_t size, size_t stride) {
    while (at + 16 <= size && memcmp(row + at, row + at - stride, 16) == 0) {
        at += 16;
    }
    while (at < size && row[at] == row[at - stride]) {
        at++;
    }
    return at;
}

uint32_t decoder_split_bytes(const uint8_t *row, int32_t width, size_t stride, Run *runs) {
    uint32_t count = 0;
    for (int32_t x = 0; x < width; x = runs[count++].x1) {
        size_t end = next_change(row, ((size_t)x + 1) * stride, (size_t)width * stride, stride);
        runs[count] = (Run){x, (int32_t)(end / stride), 0};
    }
    return count;
}

static uint32_t split_packed(const uint8_t *row, int32_t width, size_t depth,
                             const uint32_t palette[256], Run *runs) {
    size_t end = (size_t)width * depth;
    unsigned mask = (1U << depth) - 1;
    uint32_t count = 0;
    for (size_t bit = 0; bit < end; count++) {
        size_t start = bit;
        unsigned index = (unsigned)row[bit / 8] >> (8 - depth - bit % 8) & mask;
        unsigned full_byte = 255 / mask * index;
        while (bit < end && ((unsigned)row[bit / 8] >> (8 - depth - bit % 8) & mask) == index) {
            bool whole = bit % 8 == 0 && row[bit / 8] == full_byte;
            bit = whole ? 8 * next_change(row, bit / 8 + 1, (end + 7) / 8, 1) : bit + depth;
        }
        runs[count] =
            (Run){(int32_t)(start / depth), (int32_t)(MIN(bit, end) / depth), palette[index]};
    }
    return count;
}

uint32_t decoder_split_indexes(const uint8_t *row, int32_t width, size_t depth,
                               const uint32_t palette[256], Run *runs) {
    if (depth < 8) {
        return split_packed(row, width, depth, palette, runs);
    }
    uint32_t count = decoder_split_bytes(row, width, 1, runs);
    for (uint32_t i = 0; i < count; i++) {
        runs[i].value = palette[row[runs[i].x0]];
    }
    return count;
}

int32_t decoder_bad_index(const Run *runs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (runs[i].value == NONE) {
            return runs[i].x0;
        }
    }
    return -1;
}

bool decoder_set_size(Picture *picture, uint32_t width, uint32_t height, Diagnostics *diags) {
    if (MAX(width, height) > MAX_CANVAS_SIDE || (uint64_t)width * height > MAX_PIXELS) {
        diag_error(diags, DIAG_PICTURE_TOO_LARGE, (Where){.file = picture->path},
                   "a picture of %u x %u pixels is too large", width, height);
        diag_hint(diags, "scale it down to at most %d pixels a side and %d in all", MAX_CANVAS_SIDE,
                  MAX_PIXELS);
        return false;
    }
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    return true;
}
