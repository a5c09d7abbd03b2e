// Makes the pixels of water agree with the GeoJSON that they were painted from: what it leaves
// open is joined, and what it closes is no sea.
#pragma once

#include "os/memo.h"
#include "source/layers/layer_paint.h"

// The layers of a map, once their rows are the surface's.
typedef struct {
    const MapFile *map;
    const LayerPaint *layers;
    uint32_t *const *row_numbers;
    Surface *surface;
    const Layer **layer_of_row;
    bool has_paint_by_hand; // a row is a location or a line
    int threads;
    Memo *memo; // to keep the pools of unchanged strips from round to round, or NULL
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
    return value != NONE && (stack->layer_of_row[paint_row(value)]->type == LAYER_LOCATIONS ||
                             stack->surface->rows.items[paint_row(value)].is_line);
}

// Opens the narrow waters and closes the hairline gaps. False if the map has no polygons, or
// after an error.
bool waters_settle(Arena *arena, const LayerStack *stack, RunMap *paint, Diagnostics *diags);

// After that: the bodies of sea in the paint, before its bare pixels are filled. Without
// `of_polygons`, only those in pictures that ask for it can be sealed seas.
typedef struct SeaBodies SeaBodies;
SeaBodies *sealed_seas_find(Arena *arena, const LayerStack *stack, const RunMap *unfilled,
                            bool of_polygons);

// Once the surface has the filled paint: gives it one in which the small sealed seas are lakes or
// ground, and fills in its `sealed`.
void sealed_seas_settle(Arena *arena, const LayerStack *stack, SeaBodies *seas);

// What the steps of those share.

typedef struct {
    Point at;
    uint32_t value;
} PaintChange;

typedef VEC(PaintChange) PaintChanges;

// Of two changes to a pixel, the later counts.
RunMap paint_changes_apply(Arena *arena, const RunMap *paint, PaintChanges changes);

// The paint of the nearest ground that is not painted by hand, or NONE if there is none close by.
uint32_t paint_nearest_ground(const LayerStack *stack, const RunMap *paint, Point at);
