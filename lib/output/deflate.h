// A deflate compressor (RFC 1951) for pictures of flat colors, whose parts can be made at once.
#pragma once

#include "base/text.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t pixel_size, row_size; // in bytes: the distances at which repeats are likeliest
} Scanlines;

// One part of a stream. It refers to no earlier part and ends on a whole byte, so parts can be
// joined as they are. Only the `last` closes the stream.
Slice deflate_part(Arena *arena, Scanlines input, bool last);
