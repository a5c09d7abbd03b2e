// Pixels filed in nested boxes, to find the nearest of them from any distance. runmap_nearest()
// needs no filing, but reads every run that lies nearer than its answer.
#pragma once

#include "base/runmap.h"

// The pixels x0 to x1 - 1 of a row.
typedef struct {
    int32_t x0, x1, y;
} PixelSpan;

typedef VEC(PixelSpan) PixelSpans;

typedef struct {
    Canvas canvas;
    const PixelSpan *spans;
    uint32_t count;
    Box *boxes; // of all the spans at 1, and of the halves of those of box b at 2 b and 2 b + 1
} SpanTree;

// The bits of its middle's x and y in turn, so that close numbers lie close together (Morton,
// 1966).
uint32_t box_z_order(Box box);

// There is at least one span.
SpanTree span_tree_create(Arena *arena, Canvas canvas, PixelSpans spans);

typedef struct {
    Point point;
    int64_t distance2; // INT64_MAX if there is none
} NearestPixel;

// Of equally near pixels, the first in reading order. Spans that start in the shape `apart` do not
// count, unless that is NULL.
NearestPixel span_tree_nearest(const SpanTree *tree, Point from, const RunMap *apart);
