// Shores filed by the square that their box starts in, to find those near each other.
#pragma once

#include "base/sort.h"
#include "geography/shores.h"

typedef struct {
    Box box;
    uint32_t ground, water;
} ShoreExtent;

typedef struct {
    const Shores *shores;
    Canvas canvas;
    int32_t columns, rows;
    Buckets filed;        // row by row
    ShoreExtent *extents; // for each of `filed.items`
} ShoreSquares;

// The squares are at least `side` pixels wide and high.
ShoreSquares shore_squares_create(Arena *arena, const Shores *shores, int32_t side, bool only_land);

static inline Point shore_square_at(const ShoreSquares *squares, int32_t x, int32_t y) {
    Canvas canvas = squares->canvas;
    return (Point){(int32_t)((uint32_t)x * (uint32_t)squares->columns / (uint32_t)canvas.width),
                   (int32_t)((uint32_t)y * (uint32_t)squares->rows / (uint32_t)canvas.height)};
}

// Where the shores of a square start in `extents`. Those of the one before end there.
static inline uint32_t shore_square_first(const ShoreSquares *squares, int32_t column,
                                          int32_t row) {
    return squares->filed.first[row * squares->columns + column];
}

// No pixel of `shore` is closer than the root of this to a shore whose water `accept` allows. It is
// at most `radius` squared and one. Where so many lie around that it would not pay, it is 0.
int64_t shore_squares_bound(const ShoreSquares *squares, const Shore *shore, int32_t radius,
                            bool (*accept)(const void *context, uint32_t water),
                            const void *context);
