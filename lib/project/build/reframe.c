// Works out where the ledger's places lie on the canvas that the map has now.
#include "project/build/steps.h"

#include "source/vectors/antimeridian.h"

static double side(Canvas canvas, int axis) {
    return axis ? canvas.height : canvas.width;
}

static void place_as_stated(const MapFile *map, Canvas first, Frame *frame) {
    for (int axis = 0; axis < 2; axis++) {
        frame->origin[axis] = fixed_from(map->offset[axis]);
        frame->origin[axis + 2] =
            fixed_from(map->offset[axis] + side(first, axis) * map->scale[axis]);
    }
}

// What to add to the old longitudes, if the new bounds name them a turn of the globe away.
static double renamed_by(const Frame *old, const Frame *frame) {
    double west = frame_edge(frame, 0, false) - frame_edge(old, 0, true);
    double east = frame_edge(frame, 0, true) - frame_edge(old, 0, false);
    if (!frame_is_on_globe(old) || !frame_is_on_globe(frame) || (west < 0 && east > 0)) {
        return 0;
    }
    return FULL_TURN * (double)floor_within((west + east) / 2 / FULL_TURN + 0.5, FULL_TURN);
}

static void place_by_bounds(const Frame *old, double east_by, Frame *frame) {
    for (int i = 0; i < 4; i++) {
        int axis = i % 2;
        double old_start = frame_edge(old, axis, false);
        double start = frame_edge(frame, axis, false) - (axis ? 0 : east_by);
        double old_span = frame_edge(old, axis, true) - old_start;
        double span = frame_edge(frame, axis, true) - frame_edge(frame, axis, false);
        double at = fixed_to_double(old->origin[i]);
        double coordinate = old_start + at / side(old->canvas, axis) * old_span;
        frame->origin[i] =
            fixed_from(axis && old->projection != frame->projection
                           ? frame_project_row(old, frame, at)
                           : (coordinate - start) / span * side(frame->canvas, axis));
    }
    // Rows beyond a pole all come to one.
    frame->origin[3] = MAX(frame->origin[3], frame->origin[1] + 1);
}

static bool within_a_pixel(const Frame *a, const Frame *b) {
    for (int i = 0; i < 4; i++) {
        if (MAX(a->origin[i], b->origin[i]) - MIN(a->origin[i], b->origin[i]) > FIXED_ONE) {
            return false;
        }
    }
    return true;
}

// As the map file would state it.
static const char *placement_text(Arena *arena, const Frame *frame, Canvas first) {
    Text text = {.arena = arena};
    for (int i = 0; i < 4; i++) {
        static const char *const BEFORE[] = {"{\"offset\": [", ", ", "], \"scale\": [", ", "};
        double span = fixed_to_double(frame->origin[i] - frame->origin[i % 2]);
        text_add(&text, BEFORE[i]);
        text_add_fixed(&text, i < 2 ? frame->origin[i] : fixed_from(span / side(first, i % 2)));
    }
    text_add(&text, "]}");
    return text.bytes;
}

static void refuse_unplaced(Arena *arena, const Ledger *ledger, const MapFile *map, Canvas canvas,
                            Diagnostics *diags) {
    Canvas old = ledger_frame(ledger)->canvas;
    Canvas first = ledger_first_frame(ledger)->canvas;
    Frame stretched = *ledger_frame(ledger);
    for (int i = 0; i < 4; i++) {
        stretched.origin[i] = fixed_from(fixed_to_double(stretched.origin[i]) *
                                         side(canvas, i % 2) / side(old, i % 2));
    }
    diag_error(diags, DIAG_CANVAS_MISMATCH, (Where){.file = map->path},
               "the map is %d x %d, but the places in %s lie on a canvas of %d x %d", canvas.width,
               canvas.height, ledger_path(ledger), old.width, old.height);
    diag_hint(
        diags,
        "if the resolution changed, add \"canvas\": %s to the map file; if it was extended or "
        "cropped, add \"canvas\": %s, with the offset raised by the pixels added on the left "
        "and at the top",
        placement_text(arena, &stretched, first),
        placement_text(arena, ledger_frame(ledger), first));
}

static Where projection_where(const MapFile *map) {
    return map->projection_where.file ? map->projection_where : (Where){.file = map->path};
}

static bool is_painted(const MapFile *map) {
    bool painted = true;
    FOR_EACH (layer, map->layers) {
        painted = painted && !layer_is_geojson(layer) && !layer->extent.is_given;
    }
    return painted;
}

static uint32_t count_fitting(const Ledger *ledger, const Frame *frame, const Surface *surface) {
    uint32_t count = 0;
    FOR_RECORDS (record, ledger) {
        count += record_is_live_location(record) && location_fits(ledger, record, frame, surface);
    }
    return count;
}

// Nothing reprojects a map's pictures, so one of only those may not have moved at all.
static bool check_projection(Arena *arena, const Ledger *ledger, const MapFile *map,
                             const Surface *surface, const Frame *frame, Diagnostics *diags) {
    const Frame *old = ledger_frame(ledger);
    const char *was = PROJECTION_NAMES[old->projection];
    const char *now = PROJECTION_NAMES[map->projection];
    if (!frame_is_on_globe(old) || !frame_is_on_globe(frame)) {
        diag_error(diags, DIAG_PROJECTION_MISMATCH, projection_where(map),
                   "the projection was %s and is %s, but the places in %s can follow only between "
                   "\"bounds\" in degrees",
                   was, now, ledger_path(ledger));
        diag_hint(diags, "keep \"projection\": \"%s\"; or start a new ledger, with new keys", was);
        return false;
    }
    if (is_painted(map) && frame->canvas.width == old->canvas.width &&
        frame->canvas.height == old->canvas.height &&
        count_fitting(ledger, old, surface) >= count_fitting(ledger, frame, surface)) {
        diag_error(diags, DIAG_PROJECTION_MISMATCH, projection_where(map),
                   "the projection is %s, but the pictures still fit the places in %s, which were "
                   "drawn in %s",
                   now, ledger_path(ledger), was);
        diag_hint(diags,
                  "reproject the pictures; or, if they were in %s all along, add \"canvas\": %s",
                  now, placement_text(arena, old, ledger_first_frame(ledger)->canvas));
        return false;
    }
    return true;
}

static bool is_on_canvas(const Frame *frame, int32_t x) {
    return x >= 0 && x < frame->canvas.width;
}

// Whether the step makes no difference to any column that the ledger has had. It is left out then,
// and the ledger stays one that every release reads.
static bool is_needless_step(const Ledger *ledger, const Frame *stepped, const Frame *direct) {
    Frames frames = ledger_frames(ledger);
    bool agrees = stepped->step == STEP_PLACED && !stepped->previous->depth;
    for (uint32_t i = 0; agrees && i < frames.count; i++) {
        const Frame *from = frames.items[i];
        for (Point point = {0}; agrees && point.x < from->canvas.width; point.x++) {
            int32_t one = frame_convert_point(from, stepped, point).x;
            int32_t other = frame_convert_point(from, direct, point).x;
            agrees = one == other || !(is_on_canvas(direct, one) || is_on_canvas(direct, other));
        }
    }
    return agrees;
}

// Gives a frame that was placed its way from the ledger's.
static bool add_step(Arena *arena, const Ledger *ledger, const MapFile *map, const Surface *surface,
                     FrameStep step, Frame *frame, Diagnostics *diags) {
    const Frame *old = ledger_frame(ledger);
    Frame direct = *frame;
    Frame unchanged = *frame;
    unchanged.step = old->step;
    memcpy(unchanged.turn, old->turn, sizeof old->turn);
    if (frame_reads_alike(&unchanged, old)) {
        *frame = *old;
        return true;
    }
    frame->step = step;
    const char *fault = frame_follow(frame, old);
    if (fault) {
        diag_error(diags, DIAG_CANVAS_MISMATCH, (Where){.file = ledger_path(ledger)}, "%s", fault);
        diag_hint(diags, "keep the canvas as it was; or start a new ledger, with new keys");
        return false;
    }
    seam_find_turn(ledger, surface, frame);
    *frame = is_needless_step(ledger, frame, &direct) ? direct : *frame;
    return step != STEP_PROJECTED || check_projection(arena, ledger, map, surface, frame, diags);
}

// The map's own canvas, lying where `old` does.
static Frame frame_of_map(const MapFile *map, Canvas canvas, const Frame *old) {
    Frame frame = {canvas, .has_bounds = map->has_bounds, .projection = map->projection};
    Bounds bounds = map->bounds;
    const double corners[4] = {bounds.west, bounds.south, bounds.east, bounds.north};
    for (int i = 0; i < 4; i++) {
        frame.origin[i] = old->origin[i];
        frame.bounds[i] = map->has_bounds ? fixed_from(corners[i]) : 0;
    }
    return frame;
}

static void warn_of_change(Arena *arena, const Ledger *ledger, const MapFile *map,
                           const Frame *frame, Diagnostics *diags) {
    const Frame *old = ledger_frame(ledger);
    const char *way =
        frame->step == STEP_PROJECTED
            ? string_format(arena, "from %s to %s", PROJECTION_NAMES[old->projection],
                            PROJECTION_NAMES[frame->projection])
            : string_format(arena, "by %s",
                            placement_text(arena, frame, ledger_first_frame(ledger)->canvas));
    diag_warning(diags, DIAG_CANVAS_CHANGED, (Where){.file = map->path},
                 "the canvas was %d x %d and is %d x %d; keys follow their places %s%s",
                 old->canvas.width, old->canvas.height, frame->canvas.width, frame->canvas.height,
                 way, frame->turn[0] != frame->turn[1] ? ", and round the seam" : "");
}

bool reframe(Arena *arena, const Ledger *ledger, const MapFile *map, const Surface *surface,
             Frame *frame, Diagnostics *diags) {
    Canvas canvas = surface->paint.canvas;
    Frame start = frame_first(canvas);
    bool is_first = !ledger_first_frame(ledger);
    const Frame *old = is_first ? &start : ledger_frame(ledger);
    Canvas first = is_first ? canvas : ledger_first_frame(ledger)->canvas;
    *frame = frame_of_map(map, canvas, old);
    Frame stated = *frame;
    if (map->has_placement) {
        place_as_stated(map, first, &stated);
    }
    bool resized = canvas.width != old->canvas.width || canvas.height != old->canvas.height;
    bool reprojected = old->projection != frame->projection;
    FrameStep step = STEP_PLACED;
    if (!old->has_bounds || !map->has_bounds) {
        *frame = stated;
        if (resized && !map->has_placement) {
            refuse_unplaced(arena, ledger, map, canvas, diags);
            return false;
        }
    } else if (reprojected && is_painted(map) && map->has_placement) {
        *frame = stated;
        diag_warning(diags, DIAG_PROJECTION_CHANGED, projection_where(map),
                     "the projection was %s and is %s; keys stay where \"canvas\" puts them",
                     PROJECTION_NAMES[old->projection], PROJECTION_NAMES[map->projection]);
        diag_hint(diags, "if the pictures were reprojected too, take this build back, and build "
                         "without \"canvas\"");
    } else if (resized || reprojected ||
               memcmp(old->bounds, frame->bounds, sizeof old->bounds) != 0) {
        place_by_bounds(old, map->has_placement ? 0 : renamed_by(old, frame), frame);
        step = reprojected ? STEP_PROJECTED : STEP_PLACED;
    }
    if (map->has_placement && !within_a_pixel(frame, &stated)) {
        diag_error(diags, DIAG_CANVAS_MISMATCH, map->placement_where,
                   "\"canvas\" disagrees with \"bounds\", by which it would be %s",
                   placement_text(arena, frame, first));
        diag_hint(diags, "remove \"canvas\"; or, if the old bounds were wrong, build once without "
                         "\"bounds\"");
        return false;
    }
    if (!is_first && !add_step(arena, ledger, map, surface, step, frame, diags)) {
        return false;
    }
    if (resized || (!is_first && !frame_aligned(old, frame))) {
        warn_of_change(arena, ledger, map, frame, diags);
    }
    return true;
}
