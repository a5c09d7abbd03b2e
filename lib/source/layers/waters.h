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

// After that, once the surface has the paint with its bare pixels filled: makes lakes or ground of
// its small sealed seas, and fills in its `sealed`. Without `of_polygons`, only of those in
// pictures that ask for it.
void sealed_seas_settle(Arena *arena, const LayerStack *stack, const RunMap *unfilled,
                        bool of_polygons);

// What the steps of those share.

// Reads a full map, and is quick where each pixel lies close to one that was read before.
typedef struct {
    const RunMap *paint;
    uint32_t last[8]; // the run that was found last, by the low bits of its row
} PaintReader;

// The pixel must lie on the canvas.
static inline uint32_t paint_read(PaintReader *reader, Point at) {
    enum { MOST_STEPS = 8 };
    const Run *runs = reader->paint->runs.items;
    uint32_t *last = &reader->last[(uint32_t)at.y % COUNT_OF(reader->last)];
    uint32_t run = *last;
    if (run >= runmap_row(reader->paint, at.y) && run < runmap_row(reader->paint, at.y + 1)) {
        for (int step = 0; step < MOST_STEPS; step++) {
            if (at.x >= runs[run].x0 && at.x < runs[run].x1) {
                return runs[*last = run].value;
            }
            run = at.x < runs[run].x0 ? run - 1 : run + 1;
        }
    }
    return runs[*last = runmap_find(reader->paint, at)].value;
}

typedef struct {
    Point at;
    uint32_t value;
} PaintChange;

typedef VEC(PaintChange) PaintChanges;

// No pixel may be changed twice.
RunMap paint_changes_apply(Arena *arena, const RunMap *paint, PaintChanges changes);

// The paint of the nearest ground that is not painted by hand, or NONE if there is none close by.
uint32_t paint_nearest_ground(const LayerStack *stack, const RunMap *paint, Point at);
