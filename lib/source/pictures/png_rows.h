// The quick way through a PNG's pixels: ISA-L inflates them, and the filters are undone straight
// into runs. docs/speed.md compares it with libpng.
#pragma once

#include "os/file.h"
#include "source/pictures/unfilter.h"

typedef struct PngRows PngRows;

// For a picture that is not interlaced, whose first IDAT chunk starts at `offset`. `pixel_size` is
// in bytes, and at least 1. With `reads_ahead`, another thread inflates the rows that come next,
// until `arena` is reset. NULL if mapc was built without ISA-L.
PngRows *png_rows_open(Arena *arena, const ReadableFile *file, uint64_t offset, size_t row_size,
                       size_t pixel_size, bool reads_ahead, Diagnostics *diags);

// The next row, valid until the next call. If it has no runs, `*fault` says what is wrong with the
// file, or is NULL if it could not be read, which has been reported.
StoredRuns png_rows_next(PngRows *rows, const char **fault);
