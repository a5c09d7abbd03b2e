// The part of frame.h that carries points, maps and areas from one frame to another.
//
// The way leads back along the steps of the one to a frame that both follow, or else to a direct
// one, and on along the steps of the other. Nothing is rounded or cropped before its end.
#include "model/frame.h"

// Far off any canvas, and still a pixel's number.
static const double FARTHEST = 16.0 * MAX_CANVAS_SIDE;

// Less than any real distance, and more than rounding adds up to.
static const double HAIR = 1e-8;

static bool same_origin(const Frame *a, const Frame *b) {
    return memcmp(a->origin, b->origin, sizeof a->origin) == 0;
}

static bool has_turn(const Frame *frame) {
    return frame->turn[0] != frame->turn[1];
}

static double stretch(const Frame *from, const Frame *to, int axis) {
    return (double)(to->origin[axis + 2] - to->origin[axis]) /
           (double)(from->origin[axis + 2] - from->origin[axis]);
}

static double by_origins(const Frame *from, const Frame *to, int axis, double at) {
    if (same_origin(from, to)) {
        return at;
    }
    double along = at - fixed_to_double(from->origin[axis]);
    return fixed_to_double(to->origin[axis]) + along * stretch(from, to, axis);
}

static bool turns_directly(const Frame *from, const Frame *to) {
    return to->canvas.wrap && !same_origin(from, to) &&
           floor_within(from->canvas.width * stretch(from, to, 0) + 0.5, 1e9) == to->canvas.width;
}

static double round_the_canvas(Canvas canvas, double x) {
    int32_t column = (int32_t)floor_within(x, FARTHEST);
    canvas.wrap = true;
    return canvas_column(canvas, column) + MIN(MAX(x - column, 0), 1 - HAIR);
}

// Takes the circle that starts at `from` to the one that starts at `to`. What lies off the one, as
// ground that was cropped does, lies as far off the other.
static double round_the_circle(double from, double to, double length, double x) {
    if (x < from || x >= from + length) {
        return x - from + to;
    }
    return x - length * (double)floor_within((x - to) / length, 1e15);
}

// From the previous frame to `frame`, or back.
static double take_step(const Frame *frame, int axis, double at, bool back) {
    const Frame *previous = frame->previous;
    if (axis == 1 && frame->step == STEP_PROJECTED) {
        return back ? frame_project_row(frame, previous, at)
                    : frame_project_row(previous, frame, at);
    }
    at = back ? at : by_origins(previous, frame, axis, at);
    if (axis == 0 && has_turn(frame)) {
        double length = fixed_to_double(frame->turn[1] - frame->turn[0]);
        double old = by_origins(previous, frame, 0, previous->canvas.width / 2.0) - length / 2;
        double now = fixed_to_double(frame->turn[0]);
        at = back ? round_the_circle(now, old, length, at) : round_the_circle(old, now, length, at);
    }
    return back ? by_origins(frame, previous, axis, at) : at;
}

// With `undo`, it undoes carry(to, from). That differs only between two direct frames, where it is
// the later one that says whether the ground goes round.
static double carry(const Frame *from, const Frame *to, int axis, double at, bool undo) {
    if (!from->depth && !to->depth) {
        at = by_origins(from, to, axis, at);
        return axis == 0 && (undo ? turns_directly(to, from) : turns_directly(from, to))
                   ? round_the_canvas(to->canvas, at)
                   : at;
    }
    if (frame_equal(from, to)) {
        return at;
    }
    return to->depth >= from->depth
               ? take_step(to, axis, carry(from, to->previous, axis, at, undo), false)
               : carry(from->previous, to, axis, take_step(from, axis, at, true), undo);
}

typedef struct {
    bool moves, projects;
} Way;

static Way way_between(const Frame *a, const Frame *b) {
    Way way = {0};
    while ((a->depth || b->depth) && !frame_equal(a, b)) {
        const Frame **later = a->depth > b->depth ? &a : &b;
        way.projects |= (*later)->step == STEP_PROJECTED;
        way.moves |= has_turn(*later) || !same_origin(*later, (*later)->previous);
        *later = (*later)->previous;
    }
    way.moves |= way.projects || !same_origin(a, b);
    return way;
}

bool frame_aligned(const Frame *a, const Frame *b) {
    return !way_between(a, b).moves;
}

Point frame_convert_point(const Frame *from, const Frame *to, Point point) {
    if (frame_aligned(from, to)) {
        return point;
    }
    return (Point){(int32_t)floor_within(carry(from, to, 0, point.x + 0.5, false), FARTHEST),
                   (int32_t)floor_within(carry(from, to, 1, point.y + 0.5, false), FARTHEST)};
}

// The column or row of `from` under the middle of one of `to`. A middle on a line between two takes
// the earlier, as frame_convert_point() sends that one's middle to the later.
static int32_t source_of(const Frame *from, const Frame *to, int axis, int32_t pixel) {
    return (int32_t)floor_within(carry(to, from, axis, pixel + 0.5 - HAIR, true), FARTHEST);
}

typedef struct {
    int32_t *sources; // of each column
    Indexes ends;     // of the stretches along which they rise. A seam lies between two
} ColumnSources;

static ColumnSources find_column_sources(Arena *arena, const Frame *from, const Frame *to) {
    uint32_t width = (uint32_t)to->canvas.width;
    ColumnSources columns = {.sources = NEW_RAW(arena, int32_t, width)};
    for (uint32_t x = 0; x < width; x++) {
        columns.sources[x] = source_of(from, to, 0, (int32_t)x);
        if (x && columns.sources[x] < columns.sources[x - 1]) {
            PUSH(arena, columns.ends, x);
        }
    }
    PUSH(arena, columns.ends, width);
    return columns;
}

// The first column from `x` up to `end` whose source is `source` or later.
static int32_t first_column(const ColumnSources *columns, int32_t x, int32_t end, int32_t source) {
    while (x < end) {
        int32_t middle = x + (end - x) / 2;
        if (columns->sources[middle] < source) {
            x = middle + 1;
        } else {
            end = middle;
        }
    }
    return x;
}

static void add_columns(Arena *arena, RunMap *converted, int32_t *x, int32_t end, uint32_t value) {
    if (*x < end) {
        runmap_add(arena, converted, *x, end, value);
        *x = end;
    }
}

static void convert_row(Arena *arena, const RunMap *map, int32_t y, const ColumnSources *columns,
                        RunMap *converted) {
    int32_t x = 0;
    FOR_VALUES (stretch_end, columns->ends) {
        int32_t end = (int32_t)stretch_end;
        FOR_RUNS (run, map, y) {
            if (x < end && columns->sources[x] < run->x0) {
                add_columns(arena, converted, &x, first_column(columns, x, end, run->x0), NONE);
            }
            if (x < end && columns->sources[x] < run->x1) {
                add_columns(arena, converted, &x, first_column(columns, x, end, run->x1),
                            run->value);
            }
        }
        add_columns(arena, converted, &x, end, NONE);
    }
}

RunMap frame_convert_map(Arena *arena, const Frame *from, const Frame *to, const RunMap *map) {
    RunMap converted = runmap_begin(arena, to->canvas, 0, to->canvas.height, map->runs.count);
    Arena *scratch = arena_child(arena);
    ColumnSources columns = find_column_sources(scratch, from, to);
    for (int32_t y = 0; y < to->canvas.height; y++, runmap_end_row(&converted)) {
        int32_t row = source_of(from, to, 1, y);
        if (row >= map->top && row < map->bottom) {
            convert_row(arena, map, row, &columns, &converted);
        } else {
            runmap_add(arena, &converted, 0, to->canvas.width, NONE);
        }
    }
    arena_destroy(scratch);
    return converted;
}

// How many rows of `to` stand for one of `from`.
static double projected_stretch(const Frame *from, const Frame *to, const Point *at) {
    double top = at ? at->y : MAX(carry(from, to, 1, 0, false), 0);
    double bottom =
        at ? top + 1 : MIN(carry(from, to, 1, from->canvas.height, false), to->canvas.height);
    double before = carry(to, from, 1, bottom, true) - carry(to, from, 1, top, true);
    // Beyond a pole, or where the two share no row, there is nothing to measure.
    return top < bottom && before > HAIR ? (bottom - top) / before : stretch(from, to, 1);
}

int64_t frame_convert_area(const Frame *from, const Frame *to, int64_t area, const Point *at) {
    Way way = way_between(from, to);
    if (!way.moves || area == 0) {
        return area;
    }
    double scaled = (double)area * stretch(from, to, 0) *
                    (way.projects ? projected_stretch(from, to, at) : stretch(from, to, 1));
    return MAX(floor_within(scaled + 0.5, 1e15), 1);
}
