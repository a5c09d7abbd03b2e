// The quick way through a PNG's pixels: ISA-L inflates them, and a filter is undone only where the
// row differs from what it predicts. docs/speed.md compares it with libpng.
#pragma once

#include "os/file.h"

typedef struct PngRows PngRows;

// For a picture that is not interlaced, whose first IDAT chunk starts at `offset`. `pixel_size` is
// in bytes, and at least 1. NULL if mapc was built without ISA-L.
PngRows *png_rows_open(Arena *arena, const ReadableFile *file, uint64_t offset, size_t row_size,
                       size_t pixel_size, Diagnostics *diags);

// The next row, valid until the next call. If there is none, NULL, and `*fault` says what is wrong
// with the file, or is NULL if it could not be read, which has been reported.
const uint8_t *png_rows_next(PngRows *rows, const char **fault);

// `row` holds the row above, or zeroes, and becomes this one. False if there is no such filter.
bool unfilter_row(uint8_t filter, const uint8_t *restrict filtered, uint8_t *restrict row,
                  size_t size, size_t pixel_size);
