// Finds the pixels whose middles lie inside a shape.
#pragma once

#include "source/layers/layer_paint.h"
#include "source/vectors/projection.h"

// The pixels x0 to x1 - 1 of row y.
typedef struct {
    int32_t y, x0, x1;
} RowSpan;

// In reading order. No two touch within a row.
typedef struct {
    const RowSpan *items;
    uint32_t count;
} RowSpans;

// A polygon is filled by the even-odd rule, and a shape is the union of its polygons. A middle
// that lies on an edge goes to the shape east or south of it, so neighbors leave no gap. Where the
// canvas wraps, a polygon that overhangs one side comes back on the other.
RowSpans polygon_raster(Arena *arena, Arena *scratch, const Viewport *viewport, Shape shape);

// Where the rings that were filled are kept, as those of `row`.
typedef struct {
    Arena *arena;
    FineShapes *shapes; // or NULL, to keep none
    uint32_t row;
} RingStore;

// To keep them, it projects the shape's positions in place. So those must be the caller's to give
// away, and last as long as the store.
RowSpans polygon_raster_keeping(Arena *arena, Arena *scratch, const Viewport *viewport, Shape shape,
                                RingStore store);
