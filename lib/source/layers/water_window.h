// Floods the water within a box, 64 pixels at a time.
#pragma once

#include "source/layers/water_bits.h"

// Pixels of one word.
typedef struct {
    Point at; // the word's first
    uint64_t bits;
} WordPixels;

typedef struct {
    Arena *arena;
    const WaterBits *water;
    int32_t top, bottom;
    uint32_t first_word, row_words; // that it has of each row
    uint64_t *columns;              // of those, the pixels that are within the box
    uint64_t *reached;              // by all floods so far, row by row
    VEC(WordPixels) queue;
} WaterWindow;

// The pixels whose way from `origin`, the short one, ends within `box`. That must hold 0,0.
WaterWindow water_window_create(Arena *arena, const WaterBits *water, Point origin, Box box);

// The pixels that these take must lie on the canvas and in the box, if only by the long way round.

// Whether it is water that no flood has reached.
bool water_window_is_new(const WaterWindow *window, Point at);

typedef enum {
    FLOOD_ENCLOSED,
    FLOOD_LEAVES, // it touches water outside the window
    FLOOD_ARRIVES
} FloodEnd;

// Goes from a pixel of water that was not reached before through all such water in the window,
// until it touches `goal`, which is another pixel or NULL.
FloodEnd water_window_flood(WaterWindow *window, Point from, const Point *goal);
