// Where a canvas lies, so that centers follow their places when it is cropped, extended or scaled.
#pragma once

#include "base/runmap.h"
#include "base/text.h"

// A number in millionths. Unlike a double, it reads back from text as it was written.
typedef int64_t Fixed;
enum { FIXED_ONE = 1000000 };

Fixed fixed_from(double number);
void text_add_fixed(Text *text, Fixed number);

static inline double fixed_to_double(Fixed number) {
    return (double)number / FIXED_ONE;
}

typedef enum {
    PROJECTION_EQUIRECTANGULAR,
    PROJECTION_MERCATOR,
    PROJECTION_MILLER,
    PROJECTION_COUNT,
} Projection;

extern const char *const PROJECTION_NAMES[PROJECTION_COUNT];

typedef struct {
    Canvas canvas;
    Fixed origin[4]; // where the ledger's first canvas lies on this one: x0, y0, x1, y1
    bool has_bounds;
    Fixed bounds[4];       // west, south, east, north
    Projection projection; // of the bounds
} Frame;

// The frame of a map's first build.
Frame frame_first(Canvas canvas);

bool frame_equal(const Frame *a, const Frame *b);

// Whether each pixel means the same place in both.
bool frame_aligned(const Frame *a, const Frame *b);

// The pixel of `to` that shows what `point` shows in `from`. It may lie off the canvas.
Point frame_convert_point(const Frame *from, const Frame *to, Point point);

// A full map on the canvas of `to`, from one on that of `from`. NONE where that did not reach.
RunMap frame_convert_map(Arena *arena, const Frame *from, const Frame *to, const RunMap *map);

// A number of pixels, or anything that grows with it.
int64_t frame_convert_area(const Frame *from, const Frame *to, int64_t area);
