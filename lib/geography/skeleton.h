// Thins a drawing down to the middle lines of its strokes.
#pragma once

#include "base/runmap.h"

// A bit for each pixel.
typedef struct {
    Canvas canvas;
    uint64_t *words;
} PixelSet;

PixelSet pixel_set_create(Arena *arena, Canvas canvas);

static inline size_t pixel_set_bit(const PixelSet *set, Point pixel) {
    return (size_t)pixel.y * (size_t)set->canvas.width + (size_t)pixel.x;
}

// Any point may be asked for, across the seam too.
static inline bool pixel_set_has(const PixelSet *set, Point pixel) {
    pixel.x = canvas_column(set->canvas, pixel.x);
    if (!canvas_holds(set->canvas, pixel)) {
        return false;
    }
    size_t bit = pixel_set_bit(set, pixel);
    return set->words[bit / 64] >> bit % 64 & 1;
}

static inline void pixel_set_put(PixelSet *set, Point pixel, bool is_in) {
    size_t bit = pixel_set_bit(set, pixel);
    uint64_t *word = &set->words[bit / 64];
    *word = (*word & ~((uint64_t)1 << bit % 64)) | (uint64_t)is_in << bit % 64;
}

typedef VEC(Point) InkPixels;

// The lines are one pixel wide, and are joined wherever the strokes were.
typedef struct {
    PixelSet ink, lines;
    InkPixels pixels; // of the lines, in reading order
} Skeleton;

// `ink` has runs only where something is drawn.
Skeleton skeleton_create(Arena *arena, const RunMap *ink);

enum { MOST_WAYS = 4 };

// The pixels that a line goes on to: across a side, or else across a corner. Returns how many.
uint32_t skeleton_ways(const Skeleton *skeleton, Point pixel, Point ways[MOST_WAYS]);

// Adds the pixels after `from`, by way of `next`, to the first that is an end, a fork or `from`.
void skeleton_follow(Arena *arena, const Skeleton *skeleton, Point from, Point next,
                     InkPixels *path);

// How wide the stroke is at a pixel of it, from 1 to 255.
uint8_t skeleton_width(const Skeleton *skeleton, Point pixel);
