#include "model/frame.h"

const char *const PROJECTION_NAMES[PROJECTION_COUNT] = {"equirectangular", "mercator", "miller"};

// Only the four basic operations are used on doubles: they round alike on every machine.
static int64_t floor_within(double number, double limit) {
    number = number > limit ? limit : number < -limit ? -limit : number;
    int64_t whole = (int64_t)number;
    return whole - ((double)whole > number);
}

Fixed fixed_from(double number) {
    return floor_within(number * FIXED_ONE + 0.5, 1e15 - 1);
}

void text_add_fixed(Text *text, Fixed number) {
    if (number < 0) {
        text_add_char(text, '-');
        number = -number;
    }
    text_add_int(text, number / FIXED_ONE);
    number %= FIXED_ONE;
    if (number) {
        text_add_char(text, '.');
    }
    for (Fixed unit = FIXED_ONE / 10; number; number %= unit, unit /= 10) {
        text_add_char(text, (char)('0' + number / unit));
    }
}

Frame frame_first(Canvas canvas) {
    return (Frame){
        .canvas = canvas,
        .origin = {0, 0, (Fixed)canvas.width * FIXED_ONE, (Fixed)canvas.height * FIXED_ONE},
    };
}

bool frame_aligned(const Frame *a, const Frame *b) {
    return memcmp(a->origin, b->origin, sizeof a->origin) == 0;
}

bool frame_equal(const Frame *a, const Frame *b) {
    return a->canvas.width == b->canvas.width && a->canvas.height == b->canvas.height &&
           a->canvas.wrap == b->canvas.wrap && frame_aligned(a, b) &&
           a->has_bounds == b->has_bounds && a->projection == b->projection &&
           (!a->has_bounds || memcmp(a->bounds, b->bounds, sizeof a->bounds) == 0);
}

static double stretch(const Frame *from, const Frame *to, int axis) {
    return (double)(to->origin[axis + 2] - to->origin[axis]) /
           (double)(from->origin[axis + 2] - from->origin[axis]);
}

static int32_t convert(const Frame *from, const Frame *to, int axis, int32_t pixel) {
    double middle = pixel + 0.5 - fixed_to_double(from->origin[axis]);
    double moved = fixed_to_double(to->origin[axis]) + middle * stretch(from, to, axis);
    return (int32_t)floor_within(moved, 16.0 * MAX_CANVAS_SIDE);
}

Point frame_convert_point(const Frame *from, const Frame *to, Point point) {
    if (frame_aligned(from, to)) {
        return point;
    }
    Point moved = {convert(from, to, 0, point.x), convert(from, to, 1, point.y)};
    // A world that wraps can be turned. Ground that was cropped away does not come round again.
    int64_t span = floor_within(from->canvas.width * stretch(from, to, 0) + 0.5, 1e9);
    if (span == to->canvas.width) {
        moved.x = canvas_column(to->canvas, moved.x);
    }
    return moved;
}

RunMap frame_convert_map(Arena *arena, const Frame *from, const Frame *to, const RunMap *map) {
    RunMap converted = runmap_begin(arena, to->canvas, 0, to->canvas.height, map->runs.count);
    for (int32_t y = 0; y < to->canvas.height; y++, runmap_end_row(&converted)) {
        for (int32_t x = 0; x < to->canvas.width; x++) {
            runmap_add(arena, &converted, x, x + 1,
                       runmap_at(map, frame_convert_point(to, from, (Point){x, y})));
        }
    }
    return converted;
}

int64_t frame_convert_area(const Frame *from, const Frame *to, int64_t area) {
    if (frame_aligned(from, to) || area == 0) {
        return area;
    }
    double scaled = (double)area * stretch(from, to, 0) * stretch(from, to, 1);
    return MAX(floor_within(scaled + 0.5, 1e15), 1);
}
