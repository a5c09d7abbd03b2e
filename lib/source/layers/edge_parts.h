// Cuts the edges of a strip into the pixels that they cross.
#pragma once

#include "source/layers/fine_strips.h"

enum { FRACTION_BITS = 24, COLUMN_BITS = 16 };

// What an edge has in one pixel.
typedef struct {
    uint32_t place; // the pixel's row in the strip, then its column
    uint32_t polygon;
    uint32_t rows; // of samples that it crosses, as bits
    // In the row of samples `i`, the first sample east of it is `x + i * step`, with a fraction.
    // That wraps round in the rows that it does not cross.
    uint32_t x, step;
} EdgePart;

typedef VEC(EdgePart) EdgeParts;

static inline uint32_t place_column(uint32_t place) {
    return place % (1 << COLUMN_BITS);
}

static inline uint32_t place_row(uint32_t place) {
    return place >> COLUMN_BITS;
}

// By place. What lies east of the canvas is in the column past its last. `polygons` has a number
// for each of the strip's chains, which its parts get.
EdgeParts edge_parts_cut(Arena *arena, const FineStrips *strips, uint32_t strip,
                         const uint32_t *polygons);
