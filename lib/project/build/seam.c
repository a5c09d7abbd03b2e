// Decides whether ground that a new canvas pushes over its edge is cropped, or comes round.
//
// Longitudes settle it. An offset in pixels often cannot: a world that was turned and widened has
// the same as one that was cropped on one side and extended on the other. The new surface tells
// then.
#include "project/build/steps.h"

#include "source/vectors/antimeridian.h"

bool frame_is_on_globe(const Frame *frame) {
    Bounds bounds = {fixed_to_double(frame->bounds[0]), fixed_to_double(frame->bounds[1]),
                     fixed_to_double(frame->bounds[2]), fixed_to_double(frame->bounds[3])};
    return frame->has_bounds && antimeridian_applies(bounds, bounds);
}

bool location_fits(const Ledger *ledger, const Record *location, const Frame *frame,
                   const Surface *surface) {
    Point center = frame_convert_point(ledger_frame(ledger), frame, location->facts.center);
    uint32_t paint = runmap_at(&surface->paint, center);
    if (paint == NONE || !kinds_alike(paint_kind(paint), location->facts.kind)) {
        return false;
    }
    const char *was = record_ancestor(ledger, location, LEVEL_AREA)->facts.name;
    const char *now = surface->rows.items[paint_row(paint)].name[LEVEL_AREA];
    return !was || !now || !kinds_alike(location->facts.kind, KIND_LAND) || string_equal(was, now);
}

static Frame turned(Frame frame, double start, double length) {
    frame.turn[0] = fixed_from(start);
    frame.turn[1] = frame.turn[0] + fixed_from(length);
    return frame;
}

// How many of this canvas's columns stand for one of that.
static double scale_from(const Frame *other, const Frame *frame) {
    return (double)(frame->origin[2] - frame->origin[0]) /
           (double)(other->origin[2] - other->origin[0]);
}

// Where the previous canvas lies by the origins alone.
typedef struct {
    double start, length;
} Footprint;

static Footprint footprint_of(const Frame *frame) {
    const Frame *old = frame->previous;
    double scale = scale_from(old, frame);
    return (Footprint){fixed_to_double(frame->origin[0]) - fixed_to_double(old->origin[0]) * scale,
                       old->canvas.width * scale};
}

static bool turn_by_longitude(Frame *frame, Footprint old) {
    if (!frame_is_on_globe(frame) || !frame_is_on_globe(frame->previous)) {
        return false;
    }
    double width = frame->canvas.width;
    double round = FULL_TURN * width / fixed_to_double(frame->bounds[2] - frame->bounds[0]);
    for (int turns = -MAX_TURNS - 1; turns <= MAX_TURNS + 1; turns++) {
        double start = old.start + turns * round;
        if (turns && start < width - 0.5 && start + old.length > 0.5) {
            *frame = turned(*frame, (width - round) / 2, round);
            return true;
        }
    }
    return false;
}

// How many locations a turn keeps on their ground, or 0 if it is not borne out by most of the land
// that it moves. One sea is like another, so water speaks only for a turn that `is_likely`.
static uint32_t support_for(const Ledger *ledger, const Surface *surface, const Frame *plain,
                            const Frame *turn, bool is_likely) {
    uint32_t fitting = 0;
    uint32_t moved[2] = {0};
    uint32_t moved_well[2] = {0};
    FOR_RECORDS (record, ledger) {
        if (!record_is_live_location(record)) {
            continue;
        }
        Point center = frame_convert_point(ledger_frame(ledger), turn, record->facts.center);
        Point unturned = frame_convert_point(ledger_frame(ledger), plain, record->facts.center);
        bool fits = location_fits(ledger, record, turn, surface);
        bool is_land = kinds_alike(record->facts.kind, KIND_LAND);
        fitting += fits;
        if (center.x != unturned.x && runmap_find(&surface->paint, center) != NONE) {
            moved[is_land]++;
            moved_well[is_land] += fits;
        }
    }
    bool is_borne_out = moved[true] ? 2 * moved_well[true] > moved[true]
                                    : is_likely && 2 * moved_well[false] >= moved[false];
    return is_borne_out ? fitting : 0;
}

// Whether the previous canvas is a whole world, though it may have been cut open.
static bool was_a_world(const Ledger *ledger, const Frame *old) {
    bool was = false;
    Frames frames = ledger_frames(ledger);
    FOR_VALUES (earlier, frames) {
        was |= earlier->canvas.wrap &&
               floor_within(earlier->canvas.width * scale_from(earlier, old) + 0.5, 1e9) ==
                   old->canvas.width;
    }
    return was;
}

void seam_find_turn(const Ledger *ledger, const Surface *surface, Frame *frame) {
    Footprint old = footprint_of(frame);
    double width = frame->canvas.width;
    bool overhangs = old.start < -0.5 || old.start + old.length > width + 0.5;
    bool leaves_room = old.start > 0.5 || old.start + old.length < width - 0.5;
    if (turn_by_longitude(frame, old) || !overhangs || !leaves_room ||
        !(frame->canvas.wrap || was_a_world(ledger, frame->previous))) {
        return;
    }
    bool wrapped = frame->previous->canvas.wrap;
    bool is_as_wide = floor_within(old.length + 0.5, 1e9) == frame->canvas.width;
    if (is_as_wide && wrapped && frame->canvas.wrap) {
        *frame = turned(*frame, 0, width);
        return;
    }
    bool is_likely = is_as_wide ? wrapped || frame->canvas.wrap
                                : wrapped && !frame->canvas.wrap && width < old.length;
    // It was turned first, and then cut, or extended on both sides or on one. Or it was extended
    // first.
    const Frame plain = *frame;
    const Frame turns[] = {turned(plain, (width - old.length) / 2, old.length),
                           turned(plain, width - old.length, old.length),
                           turned(plain, 0, old.length), turned(plain, 0, width)};
    uint32_t best = 0;
    for (size_t i = 0; i < (width > old.length && !is_as_wide ? COUNT_OF(turns) : 1); i++) {
        uint32_t support = support_for(ledger, surface, &plain, &turns[i], is_likely);
        if (support > best) {
            best = support;
            *frame = turns[i];
        }
    }
}
