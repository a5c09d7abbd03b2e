// Finds the shores near a box. They are filed by the square that their own box starts in, and a
// crowded square is a tree of boxes.
#pragma once

#include "base/sort.h"
#include "geography/shores.h"

// A shore, or all those of a branch of a tree. What they do not have in common is NONE.
typedef struct {
    Box box;
    uint32_t ground;
    uint32_t group; // whatever the caller tells them apart by
    uint32_t rank;  // its place in `filed.items`
} ShoreExtent;

typedef struct {
    Canvas canvas;
    int32_t columns, rows;
    Buckets filed;         // indexes of the extents that were given, row by row
    ShoreExtent *extents;  // of each square, but within it in the order of its tree
    ShoreExtent *branches; // by the middle of their extents
} ShoreIndex;

// The squares are at least `side` pixels wide and high.
ShoreIndex shore_index_create(Arena *arena, Canvas canvas, const ShoreExtent *extents,
                              uint32_t count, int32_t side);

static inline Point shore_index_square(const ShoreIndex *index, int32_t x, int32_t y) {
    Canvas canvas = index->canvas;
    return (Point){(int32_t)((uint32_t)x * (uint32_t)index->columns / (uint32_t)canvas.width),
                   (int32_t)((uint32_t)y * (uint32_t)index->rows / (uint32_t)canvas.height)};
}

// The rank of a square's first shore. Those of the square before end there.
static inline uint32_t shore_index_first(const ShoreIndex *index, Point square) {
    return index->filed.first[square.y * index->columns + square.x];
}

typedef struct ShoreQuery ShoreQuery;

struct ShoreQuery {
    Box box;
    int64_t reach2; // of boxes_distance2(). A visit may lessen it
    // Of a branch, it tells whether to look into that.
    bool (*visit)(ShoreQuery *query, const ShoreExtent *extent, int64_t distance2);
    void *context;
};

// Visits what is within reach in `count` squares of one row, in no set order.
void shore_index_search(const ShoreIndex *index, Point first, int32_t count, ShoreQuery *query);
