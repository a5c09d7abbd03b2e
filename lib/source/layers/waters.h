// Makes the pixels of water agree with the GeoJSON that they were painted from: what it leaves
// open is joined, and what it closes is no sea.
#pragma once

#include "source/layers/layer_paint.h"

// The layers of a map, once their rows are the surface's.
typedef struct {
    const MapFile *map;
    const LayerPaint *layers;
    uint32_t *const *row_numbers;
    Surface *surface;
    const LayerType *type_of_row; // of the layer that gave it
    int threads;
} LayerStack;

// All the paint here is a full map of paint_value(), in which NONE is sea that no layer covers.
static inline bool paint_is_water(uint32_t value) {
    return value == NONE || !kind_is_ground(paint_kind(value));
}

static inline bool paint_is_sea(uint32_t value) {
    return value == NONE || paint_kind(value) == KIND_SEA;
}

// Of a hand-painted location or a line, which neither gains pixels nor loses any.
static inline bool paint_is_by_hand(const LayerStack *stack, uint32_t value) {
    return value != NONE && (stack->type_of_row[paint_row(value)] == LAYER_LOCATIONS ||
                             stack->surface->rows.items[paint_row(value)].is_line);
}

// Opens the narrow waters, closes the hairline gaps, and makes lakes or ground of small sealed
// seas. The lakes' rows are added to the surface, in `arena`.
RunMap waters_settle(Arena *arena, Arena *scratch, LayerStack stack, const RunMap *paint);

// What the steps of that share.

typedef struct {
    Point at;
    uint32_t value;
} PaintChange;

typedef VEC(PaintChange) PaintChanges;

// No pixel may be changed twice.
RunMap paint_changes_apply(Arena *arena, const RunMap *paint, PaintChanges changes);

// Gives a pixel to the nearest ground that is not painted by hand, if there is any close by.
void paint_changes_fill(Arena *arena, PaintChanges *changes, const LayerStack *stack,
                        const RunMap *paint, Point at);

// The last step.
RunMap sealed_seas_settle(Arena *arena, Arena *scratch, const LayerStack *stack,
                          const RunMap *paint);
