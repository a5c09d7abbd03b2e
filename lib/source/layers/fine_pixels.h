// Looks inside the pixels that a coast runs through.
#pragma once

#include "source/layers/waters.h"

// A pixel is sampled at FINE x FINE points, which are the bits of FINE numbers. The first is its
// top left corner.
enum { FINE = 32, FINE_MIDDLE = FINE / 2 };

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
    uint32_t water[FINE];
    uint32_t stated[FINE]; // a layer has water there
    uint32_t drawn[FINE];  // of the water, what is a lake or lies on top of ground
    uint32_t drawn_value;  // the paint of that
} FinePixel;

// The polygons' edges, filed by strips of rows.
typedef struct FineStrips FineStrips;

enum { STRIP_ROWS = 32 };

static inline uint32_t fine_strip_count(Canvas canvas) {
    return (uint32_t)(canvas.height + STRIP_ROWS - 1) / STRIP_ROWS;
}

const FineStrips *fine_strips_create(Arena *arena, const LayerStack *stack, Canvas canvas);

// Of all that a strip's pixels depend on.
uint64_t fine_strip_hash(const FineStrips *strips, uint32_t strip);

// Visits those of one strip, in reading order, for as long as `visit` returns true.
void fine_pixels_visit(Arena *scratch, const FineStrips *strips, uint32_t strip,
                       bool (*visit)(void *context, const FinePixel *pixel), void *context);
