// The edges of all the layers' polygons, filed by strips of rows.
#pragma once

#include "source/layers/waters.h"

// A pixel is sampled at FINE x FINE points, which are the bits of FINE numbers. The first is its
// top left corner.
enum { FINE = 32, FINE_MIDDLE = FINE / 2 };

// Few enough that the edges of a strip stay in the processor's cache.
enum { STRIP_ROWS = 8, STRIP_SAMPLES = STRIP_ROWS * FINE };

// The first of `limit` samples that is at or past `at`, or `limit`.
static inline int32_t fine_first_sample(double at, int32_t limit) {
    double left = limit - at * FINE;
    left = left > 0 ? left : 0;
    return limit - (int32_t)(left < limit ? left : limit);
}

typedef struct {
    uint64_t rank; // a higher one lies on top
    uint32_t layer, value;
    uint32_t number; // among those of its feature
    bool is_wet;
} RankedPolygon;

// Edges that follow each other in a ring: from `start` through `count` points.
typedef struct {
    const Position *start, *points;
    uint32_t count, strip;
    const RankedPolygon *polygon;
} EdgeChain;

typedef VEC(EdgeChain) EdgeChains;

typedef struct {
    const LayerStack *stack;
    Canvas canvas;
    EdgeChains *chains; // of each strip, and then of what lies below the canvas
    Indexes pictures;   // the layers that paint, but have no shapes
} FineStrips;

static inline uint32_t fine_strip_count(Canvas canvas) {
    return (uint32_t)(canvas.height + STRIP_ROWS - 1) / STRIP_ROWS;
}

FineStrips fine_strips_create(Arena *arena, const LayerStack *stack, Canvas canvas);

// Of all that a strip's pixels depend on.
uint64_t fine_strip_hash(const FineStrips *strips, uint32_t strip);
