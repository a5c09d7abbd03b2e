// Where a canvas lies, so that keys follow their places when it is cropped, extended, scaled,
// turned or projected anew.
#pragma once

#include "base/runmap.h"
#include "base/text.h"
#include "model/northing.h"

// A number in millionths. Unlike a double, it reads back from text as it was written.
typedef int64_t Fixed;
enum { FIXED_ONE = 1000000 };

// Only the four basic operations are used on doubles: they round alike on every machine.
static inline int64_t floor_within(double number, double limit) {
    number = number > limit ? limit : number < -limit ? -limit : number;
    int64_t whole = (int64_t)number;
    return whole - ((double)whole > number);
}

Fixed fixed_from(double number);
void text_add_fixed(Text *text, Fixed number);

static inline double fixed_to_double(Fixed number) {
    return (double)number / FIXED_ONE;
}

// How ground gets to a frame from those before it.
typedef enum {
    // Straight from each, by the origins. It goes round the seam if the canvas wraps and is as wide
    // as the other. Ledgers that were released rest on just this.
    STEP_DIRECT,
    STEP_PLACED,    // by way of the previous frame: by the origins, and then by `turn`
    STEP_PROJECTED, // the same, but rows go by their latitudes
    STEP_COUNT,
} FrameStep;

// How many frames may lead from one to the next. Each adds to the time of every conversion.
enum { MAX_FRAME_STEPS = 1000 };

typedef struct Frame {
    Canvas canvas;
    Fixed origin[4]; // where the ledger's first canvas lies on this one: x0, y0, x1, y1
    bool has_bounds;
    Fixed bounds[4];       // west, south, east, north
    Projection projection; // of the bounds

    FrameStep step;
    // Unless they are equal, these two x are one place, and the previous canvas goes round between
    // them.
    Fixed turn[2];
    // Set by frame_follow(): the previous frame, how many steps lead here, and a hash of them all.
    const struct Frame *previous;
    uint32_t depth;
    uint64_t lineage;
} Frame;

// The frame of a map's first build.
Frame frame_first(Canvas canvas);

// Links a frame whose step is not direct to the previous one, which must outlast it. Returns why it
// cannot follow that, or NULL.
const char *frame_follow(Frame *frame, const Frame *previous);

// Whether a ledger writes both alike, whatever they follow.
bool frame_reads_alike(const Frame *a, const Frame *b);

bool frame_equal(const Frame *a, const Frame *b);

// The projected coordinate at a canvas's first column or row, or at the end of its last. It needs
// bounds.
double frame_edge(const Frame *frame, int axis, bool last);

// What lies at `y` on one canvas with bounds, on another.
double frame_project_row(const Frame *from, const Frame *to, double y);

// Whether each pixel means the same place in both.
bool frame_aligned(const Frame *a, const Frame *b);

// The pixel of `to` that shows what `point` shows in `from`. It may lie off the canvas.
Point frame_convert_point(const Frame *from, const Frame *to, Point point);

// A full map on the canvas of `to`, from one on that of `from`. Each pixel has what lies under its
// middle, and NONE where `map` does not reach.
RunMap frame_convert_map(Arena *arena, const Frame *from, const Frame *to, const RunMap *map);

// A number of pixels, or anything that grows with it. Another projection scales each row in its own
// way: `at` is where the pixels lie in `to`, or NULL for the mean of the ground that both show.
int64_t frame_convert_area(const Frame *from, const Frame *to, int64_t area, const Point *at);
