// Rings that cross the antimeridian by jumping from about 180 to about -180.
#pragma once

#include "source/vectors/shape.h"

enum {
    FULL_TURN = 360,
    MAX_TURNS = 2, // how many periods east and west a ring is repeated
};

// Whether a map with those `bounds`, and shapes of that `extent`, can be in degrees.
bool antimeridian_applies(Bounds bounds, Bounds extent);

// Whether the map goes on across it, through its bounds or its seam.
bool antimeridian_is_inside(Bounds bounds, bool wrap);

// What to add to the longitude `to`, so that a line from `from` reaches it without a jump.
double antimeridian_line_shift(double from, double to);

// False if no ring within `extent` can jump.
static inline bool antimeridian_may_jump(Bounds extent) {
    return extent.east - extent.west > 180;
}

// A jump that might also be a long, straight edge.
typedef struct {
    bool found;
    double from, to;
} DoubtfulJump;

// The ring with its longitudes running on past 180 instead of jumping. One that goes round the
// globe is closed over the nearer pole. Doubtful jumps are taken only if `doubt` is given, which
// then tells of one.
Ring antimeridian_unroll(Arena *arena, Ring ring, DoubtfulJump *doubt);
