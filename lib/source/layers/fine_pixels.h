// Looks inside the pixels that a coast runs through.
#pragma once

#include "source/layers/fine_strips.h"

// A loop over these is done several rows at a time, which one with shifts is not.
static const uint32_t FINE_BITS[FINE] = {
#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
#undef FOUR_BITS
};

// A pixel that has both ground and water.
typedef struct {
    Point at;
    uint32_t water[FINE + 1]; // with none in the last
    uint32_t stated[FINE];    // a layer has water there
    uint32_t drawn[FINE];     // of the water, what is a lake or lies on top of ground
    uint32_t drawn_value;     // the paint of that
} FinePixel;

// False to stop.
typedef bool FinePixelVisit(void *context, const FinePixel *pixels, uint32_t count);

// Visits those of one strip, in reading order, a few at a time.
void fine_pixels_visit(Arena *scratch, const FineStrips *strips, uint32_t strip,
                       FinePixelVisit *visit, void *context);
