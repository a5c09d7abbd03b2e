#include "source/vectors/antimeridian.h"

// In degrees: the longest step across that is surely meant as one, and room for rounding.
static const double SURE_STEP = 10;
static const double SLACK = 1e-3;

static double magnitude(double number) {
    return number < 0 ? -number : number;
}

static bool is_on_globe(Bounds bounds) {
    // Rasters often overshoot the poles by half a cell.
    return bounds.south >= -91 && bounds.north <= 91 && bounds.west >= -1.5 * FULL_TURN &&
           bounds.east <= 1.5 * FULL_TURN;
}

bool antimeridian_applies(Bounds bounds, Bounds extent) {
    return is_on_globe(bounds) && is_on_globe(extent) &&
           bounds.east - bounds.west <= FULL_TURN + SLACK;
}

bool antimeridian_is_inside(Bounds bounds, bool wrap) {
    return (wrap && bounds.east - bounds.west >= FULL_TURN - SLACK) ||
           (bounds.west < 180 - SLACK && bounds.east > 180 + SLACK) ||
           (bounds.west < -180 - SLACK && bounds.east > -180 + SLACK);
}

double antimeridian_line_shift(double from, double to) {
    double step = FULL_TURN - magnitude(to - from);
    return step > SURE_STEP ? 0 : to < from ? FULL_TURN : -FULL_TURN;
}

static bool is_on_it(Position at) {
    return magnitude(magnitude(at.x) - 180) <= SLACK;
}

// Whether the ring, followed from `index` by `step`, next leads off the antimeridian by a short
// way.
static bool leads_away(Ring ring, uint32_t index, uint32_t step) {
    Position from = ring.positions[index];
    Position to = from;
    for (uint32_t i = 0; i < ring.count && to.x == from.x && to.y == from.y; i++) {
        index = (index + step) % ring.count;
        to = ring.positions[index];
    }
    return !is_on_it(to) && magnitude(to.x - from.x) <= SURE_STEP;
}

typedef enum { JUMP_NONE, JUMP_DOUBTFUL, JUMP_SURE } Jump;

static Jump jump_between(Ring ring, uint32_t index, uint32_t next) {
    Position from = ring.positions[index];
    Position to = ring.positions[next];
    double step = FULL_TURN - magnitude(to.x - from.x);
    if (step >= 180 || MAX(magnitude(from.x), magnitude(to.x)) > 180 + SLACK ||
        MIN(magnitude(from.y), magnitude(to.y)) >= 90 - SLACK) {
        return JUMP_NONE;
    }
    if (is_on_it(from) && is_on_it(to)) { // or else the side of a band round the globe
        return leads_away(ring, index, ring.count - 1) && leads_away(ring, next, 1) ? JUMP_SURE
                                                                                    : JUMP_NONE;
    }
    // A shape that ends on the antimeridian was cut there so that it need not jump.
    return step <= SURE_STEP                ? JUMP_SURE
           : is_on_it(from) || is_on_it(to) ? JUMP_NONE
                                            : JUMP_DOUBTFUL;
}

// The turns to add from the edge after `index` on: 1 if it jumps eastwards, -1 if westwards.
static int turn_after(Ring ring, uint32_t index, Jump least) {
    uint32_t next = index + 1 < ring.count ? index + 1 : 0;
    if (jump_between(ring, index, next) < least) {
        return 0;
    }
    return ring.positions[next].x < ring.positions[index].x ? 1 : -1;
}

// A single long edge is no reason to send a ring round a pole, so doubtful jumps must cancel out.
static Jump least_jump(Ring ring, DoubtfulJump *doubt) {
    DoubtfulJump last = {0};
    int64_t turns = 0;
    for (uint32_t i = 0; doubt && i < ring.count; i++) {
        int turn = turn_after(ring, i, JUMP_DOUBTFUL);
        turns += turn;
        if (turn && !turn_after(ring, i, JUMP_SURE)) {
            last =
                (DoubtfulJump){true, ring.positions[i].x, ring.positions[(i + 1) % ring.count].x};
        }
    }
    if (!last.found || turns) {
        return JUMP_SURE;
    }
    *doubt = last;
    return JUMP_DOUBTFUL;
}

Ring antimeridian_unroll(Arena *arena, Ring ring, DoubtfulJump *doubt) {
    Bounds extent = extent_with_ring(NO_EXTENT, ring);
    if (!antimeridian_may_jump(extent)) {
        return ring;
    }
    Jump least = least_jump(ring, doubt);
    Position *positions = NEW_RAW(arena, Position, (size_t)ring.count + 3);
    double shift = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        positions[i] = (Position){ring.positions[i].x + shift, ring.positions[i].y};
        shift += FULL_TURN * turn_after(ring, i, least);
    }
    if (shift != 0) {
        Position start = ring.positions[0];
        double pole = extent.south + extent.north < 0 ? -90 : 90;
        positions[ring.count++] = (Position){start.x + shift, start.y};
        positions[ring.count++] = (Position){start.x + shift, pole};
        positions[ring.count++] = (Position){start.x, pole};
    }
    ring.positions = positions;
    return ring;
}
