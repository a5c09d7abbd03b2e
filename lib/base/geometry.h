// Pixels and distances, in integers, so that every machine decides alike.
#pragma once

#include "base/arena.h"

enum { MAX_CANVAS_SIDE = 65535 };

typedef struct {
    int32_t x, y;
} Point;

typedef struct {
    int32_t width, height;
    bool wrap; // east meets west
} Canvas;

// The columns x0 to x1 - 1 of the rows y0 to y1 - 1.
typedef struct {
    int32_t x0, y0, x1, y1;
} Box;

static inline Box canvas_box(Canvas canvas) {
    return (Box){0, 0, canvas.width, canvas.height};
}

// The smallest that holds both. Neither may be empty.
static inline Box box_union(Box a, Box b) {
    return (Box){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

// Reading order. Ties are broken by it, since no edit elsewhere can change it.
static inline int point_compare(Point a, Point b) {
    return a.y != b.y ? COMPARE(a.y, b.y) : COMPARE(a.x, b.x);
}

// A number of its own for each pixel of a canvas. They rise in reading order.
static inline uint64_t point_number(Point point) {
    return (uint64_t)point.y << 32 | (uint32_t)point.x;
}

static inline bool canvas_holds(Canvas canvas, Point point) {
    return point.x >= 0 && point.x < canvas.width && point.y >= 0 && point.y < canvas.height;
}

// The column `x`, brought back across the seam if there is one.
static inline int32_t canvas_column(Canvas canvas, int32_t x) {
    if (!canvas.wrap || (x >= 0 && x < canvas.width)) {
        return x;
    }
    return (x % canvas.width + canvas.width) % canvas.width;
}

enum { PIXEL_SIDES = 4 };

// The pixel across one side of a pixel. The sides are numbered in reading order.
static inline Point canvas_beside(Canvas canvas, Point point, size_t side) {
    static const Point STEPS[PIXEL_SIDES] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    return (Point){canvas_column(canvas, point.x + STEPS[side].x), point.y + STEPS[side].y};
}

// How far east `to` lies from `from`, the short way round.
static inline int32_t canvas_dx(Canvas canvas, int32_t from, int32_t to) {
    int32_t dx = to - from;
    if (canvas.wrap && 2 * dx > canvas.width) {
        return dx - canvas.width;
    }
    return canvas.wrap && 2 * dx < -canvas.width ? dx + canvas.width : dx;
}

// The square of the distance, the short way round.
static inline int64_t canvas_distance2(Canvas canvas, Point a, Point b) {
    int64_t dx = canvas_dx(canvas, a.x, b.x);
    int64_t dy = b.y - a.y;
    return dx * dx + dy * dy;
}

// Rounds down, where C's division rounds to zero. The divisor is positive.
static inline int64_t floor_div(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t round_div(int64_t dividend, int64_t divisor) {
    return floor_div(2 * dividend + divisor, 2 * divisor);
}

// The square root, rounded down. 0 for a negative number.
int64_t floor_sqrt(int64_t number);
