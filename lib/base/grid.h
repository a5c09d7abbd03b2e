// Points filed by position, to find those near a place.
#pragma once

#include "base/geometry.h"

typedef struct {
    Point point;
    uint32_t value, next;
} GridEntry;

typedef struct {
    Arena *arena;
    Canvas canvas;
    Box box;
    int32_t side, columns, rows;
    uint32_t *first; // the first entry of each square
    VEC(GridEntry) entries;
    uint32_t count; // of those that were not removed
} Grid;

// `box` and `expected` only affect speed: any number of points may be added, anywhere.
Grid grid_create(Arena *arena, Canvas canvas, Box box, uint32_t expected);

// A grid for points all over the canvas.
static inline Grid grid_of_canvas(Arena *arena, Canvas canvas, uint32_t expected) {
    return grid_create(arena, canvas, canvas_box(canvas), expected);
}

Grid grid_copy(Arena *arena, const Grid *grid);

void grid_add(Grid *grid, Point point, uint32_t value);

// Takes out one entry with this point and value. False if there is none.
bool grid_remove(Grid *grid, Point point, uint32_t value);

// The value of the nearest point that `accept` allows (any, if that is NULL) and whose squared
// distance is at most `reach2`, or NONE. Of equally near ones, the first in reading order.
uint32_t grid_nearest(const Grid *grid, Point from, int64_t reach2,
                      bool (*accept)(const void *context, uint32_t value), const void *context);

enum { MAX_NEAREST_FEW = 128 };

// Writes the values of the `count` nearest points, the nearest first, and returns how many there
// are. Equally near ones go by reading order, and then by value.
uint32_t grid_nearest_few(const Grid *grid, Point from, uint32_t count, uint32_t *values);
