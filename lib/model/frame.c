#include "model/frame.h"

#include "base/hash.h"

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

static uint64_t hash_frame(const Frame *frame) {
    const int64_t numbers[] = {frame->canvas.width, frame->canvas.height, frame->canvas.wrap,
                               frame->has_bounds,   frame->projection,    frame->step};
    uint64_t hash = hash_bytes(numbers, sizeof numbers, frame->lineage);
    hash = hash_bytes(frame->origin, sizeof frame->origin, hash);
    hash = hash_bytes(frame->turn, sizeof frame->turn, hash);
    return frame->has_bounds ? hash_bytes(frame->bounds, sizeof frame->bounds, hash) : hash;
}

static bool has_latitudes(const Frame *frame) {
    return frame->has_bounds && frame_edge(frame, 1, false) > frame_edge(frame, 1, true);
}

const char *frame_follow(Frame *frame, const Frame *previous) {
    frame->previous = previous;
    frame->depth = previous->depth + 1;
    frame->lineage = hash_frame(previous);
    if (frame->step == STEP_PROJECTED && !(has_latitudes(frame) && has_latitudes(previous))) {
        return "the canvas is projected anew, but lacks latitudes to go by";
    }
    return frame->depth > MAX_FRAME_STEPS ? "the canvas has changed too often" : NULL;
}

bool frame_reads_alike(const Frame *a, const Frame *b) {
    return a->canvas.width == b->canvas.width && a->canvas.height == b->canvas.height &&
           a->canvas.wrap == b->canvas.wrap &&
           memcmp(a->origin, b->origin, sizeof a->origin) == 0 && a->has_bounds == b->has_bounds &&
           a->projection == b->projection &&
           (!a->has_bounds || memcmp(a->bounds, b->bounds, sizeof a->bounds) == 0) &&
           a->step == b->step && memcmp(a->turn, b->turn, sizeof a->turn) == 0;
}

bool frame_equal(const Frame *a, const Frame *b) {
    return a == b || (a->depth == b->depth && a->lineage == b->lineage && frame_reads_alike(a, b));
}

double frame_edge(const Frame *frame, int axis, bool last) {
    double at = fixed_to_double(frame->bounds[axis ? (last ? 1 : 3) : (last ? 2 : 0)]);
    return axis ? projection_northing(frame->projection, at) : at;
}

double frame_project_row(const Frame *from, const Frame *to, double y) {
    double top = frame_edge(from, 1, false);
    double northing = top + y / from->canvas.height * (frame_edge(from, 1, true) - top);
    northing = projection_northing(to->projection, projection_latitude(from->projection, northing));
    top = frame_edge(to, 1, false);
    return (northing - top) / (frame_edge(to, 1, true) - top) * to->canvas.height;
}
