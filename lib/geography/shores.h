// The pixels of ground that touch water, in short stretches. Ports and straits are found on them.
#pragma once

#include "geography/trace.h"
#include "model/atlas.h"

typedef struct {
    uint16_t x, y;
    uint8_t side; // the first that this stretch of the coast runs along, for canvas_beside()
} ShorePixel;

typedef struct {
    uint32_t ground, water;   // locations
    const ShorePixel *pixels; // which follow the coast, and lie in one part of the location
    uint32_t count;
    Box box;
} Shore;

static inline Point shore_pixel(const Shore *shore, uint32_t index) {
    return (Point){shore->pixels[index].x, shore->pixels[index].y};
}

typedef VEC(Shore) ShoreList;

typedef struct {
    const Atlas *atlas;
    const uint8_t *kinds; // of its locations
    uint32_t longest;     // the most pixels that a shore has
    ShoreList list;
} Shores;

// None yet. They will be cut to suit straits of that reach.
Shores shores_begin(const Atlas *atlas, const uint8_t *kinds, int32_t strait_reach);

// Adds the shores of a border between ground and water to `list`, which grows in `scratch`. They
// have the runs of the trace in place of locations.
void shores_cut(Arena *arena, Arena *scratch, const Shores *shores, const Trace *trace,
                bool has_ground_on_left, ShoreList *list);

typedef struct {
    Point from, to;
    int64_t distance2;
} Crossing;

// It rises with the distance, which is under 65,536, and then in reading order.
static inline uint64_t crossing_rank(int64_t distance2, Point pixel) {
    return (uint64_t)distance2 << 32 | (uint64_t)pixel.y << 16 | (uint64_t)pixel.x;
}

// A pixel of each. They are the closest two, or nearly so if the shores are long.
Crossing shores_closest(Canvas canvas, const Shore *from, const Shore *to);

// No pixel of one box is closer to one of the other than the root of this.
static inline int64_t boxes_distance2(Canvas canvas, Box a, Box b) {
    int64_t dx = MAX(MAX(a.x0 - b.x1, b.x0 - a.x1) + 1, 0);
    int64_t dy = MAX(MAX(a.y0 - b.y1, b.y0 - a.y1) + 1, 0);
    if (canvas.wrap) {
        dx = MIN(dx, canvas.width - (MAX(a.x1, b.x1) - MIN(a.x0, b.x0)) + 1);
    }
    return dx * dx + dy * dy;
}

// A pixel of that water beside a pixel of its shore.
Point shores_step_into(const RunMap *owners, Point from, uint32_t water);
