// What one layer adds to the surface.
#pragma once

#include "model/position.h"
#include "model/surface.h"

typedef VEC(SourceRow) SourceRows;

// The rings of one polygon have one number, and are filled together by the even-odd rule.
typedef struct {
    const Position *points; // in pixels. They may lie far off the canvas
    uint32_t count;
    uint32_t polygon, row;
    bool is_hole;
} FineRing;

// A layer's polygons as they lie on the canvas, for what is narrower than a pixel.
typedef struct {
    VEC(FineRing) rings;
    uint32_t polygons;
} FineShapes;

typedef struct {
    // A full map of paint_value() for the layer's own rows, with NONE where it paints nothing.
    // Of no use after an error.
    RunMap paint;
    SourceRows rows;
    RunMap faults;      // as in Surface
    FineShapes shapes;  // of GeoJSON or a picture that shrinks, under rules 2
    int64_t least_part; // of a smooth mask: it cuts no part of fewer pixels off an area
    Arena *
        bulk; // NULL, or one that holds only `paint` and `shapes`, to be freed once they are merged
} LayerPaint;

// A layer's paint, with what each of its rows paints on the surface; or else the surface's paint.
typedef struct {
    RunMap paint;
    const uint32_t *values; // NULL for the latter
} ValuedPaint;

// The surface's paint, of two or more from the lowest up.
RunMap overlay_paints(Arena *arena, const ValuedPaint *paints, uint32_t count);

// Turns land impassable where the mask is 1, unless it is a hand-painted location.
RunMap overlay_mask(Arena *arena, const RunMap *below, const RunMap *mask, const SourceRow *rows);

// The greater value at each pixel, with NONE as the least. Either map may have no runs at all.
RunMap overlay_greatest(Arena *arena, const RunMap *one, const RunMap *other);

// In a full map of paint_value(), each NONE takes the value of the nearest pixel of sea: of equally
// near ones the westernmost, then the northernmost. If there is no sea, it takes `spare_sea`.
RunMap sea_fill(Arena *arena, const RunMap *paint, uint32_t spare_sea);
