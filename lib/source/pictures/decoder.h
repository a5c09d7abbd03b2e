// What the readers of each picture format share.
#pragma once

#include "source/pictures/picture.h"

// The value of a run. `backdrop` is what shows through, or NONE to keep the stored color.
static inline uint32_t decoder_pixel(uint32_t rgb, uint32_t alpha, uint32_t backdrop) {
    if (alpha == 255 || backdrop == NONE) {
        return rgb | (alpha ? 0 : PIXEL_CLEAR);
    }
    uint32_t blend = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (rgb >> shift & 0xff) * alpha + (backdrop >> shift & 0xff) * (255 - alpha);
        blend |= (sum + 127) / 255 << shift;
    }
    return blend;
}

// Each of these splits a row into runs of equal pixels, and returns how many there are.

// Of pixels of `stride` bytes. The values are left to the caller.
uint32_t decoder_split_bytes(const uint8_t *row, int32_t width, size_t stride, Run *runs);

// Of indexes of 1, 2, 4 or 8 bits, the leftmost in the high bits. The values are from `palette`.
uint32_t decoder_split_indexes(const uint8_t *row, int32_t width, size_t depth,
                               const uint32_t palette[256], Run *runs);

// The first column whose index is past the palette's end, where that holds NONE; or -1.
int32_t decoder_bad_index(const Run *runs, uint32_t count);

// Sets the picture's size, or reports that it is too large.
bool decoder_set_size(Picture *picture, uint32_t width, uint32_t height, Diagnostics *diags);

// Each reads the header of `picture->file`, and fills in the rest of `picture`.
bool png_reader_open(Arena *arena, Picture *picture, Diagnostics *diags);
bool bmp_reader_open(Arena *arena, Picture *picture, Diagnostics *diags);
