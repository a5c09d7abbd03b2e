// Works out where the ledger's places lie on the canvas that the map has now.
#include "project/build/steps.h"

#include "source/vectors/projection.h"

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

// The projected coordinate at a canvas's first column or row, and at the end of its last.
static double edge(const Frame *frame, int axis, bool last) {
    double at = fixed_to_double(frame->bounds[axis ? (last ? 1 : 3) : (last ? 2 : 0)]);
    return axis ? projection_northing(frame->projection, at) : at;
}

static void place_by_bounds(const Frame *old, Frame *frame) {
    for (int i = 0; i < 4; i++) {
        int axis = i % 2;
        double old_start = edge(old, axis, false);
        double start = edge(frame, axis, false);
        double old_span = edge(old, axis, true) - old_start;
        double span = edge(frame, axis, true) - start;
        double coordinate =
            old_start + fixed_to_double(old->origin[i]) / side(old->canvas, axis) * old_span;
        frame->origin[i] = fixed_from((coordinate - start) / span * side(frame->canvas, axis));
    }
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

// Another projection bends the map, which no offset and scale can follow. But a painted map has
// not moved just because the projection that it was painted in is named differently.
static bool allow_reprojection(Arena *arena, const Ledger *ledger, const MapFile *map,
                               Diagnostics *diags) {
    bool is_painted = true;
    FOR_EACH (layer, map->layers) {
        is_painted = is_painted && !layer_is_geojson(layer);
    }
    const char *old = PROJECTION_NAMES[ledger_frame(ledger)->projection];
    const char *now = PROJECTION_NAMES[map->projection];
    Where where = map->projection_where.file ? map->projection_where : (Where){.file = map->path};
    if (is_painted && map->has_placement) {
        diag_warning(diags, DIAG_PROJECTION_CHANGED, where,
                     "the projection was %s and is %s; keys stay where \"canvas\" puts them", old,
                     now);
        diag_hint(diags, "if the pictures were reprojected too, take this build back");
        return true;
    }
    diag_error(diags, DIAG_PROJECTION_MISMATCH, where,
               "the projection is %s, but the places in %s were drawn in %s, and cannot follow",
               now, ledger_path(ledger), old);
    const char *unmoved = string_format(
        arena, "; or, if the pictures have not changed, add \"canvas\": %s",
        placement_text(arena, ledger_frame(ledger), ledger_first_frame(ledger)->canvas));
    diag_hint(diags, "keep \"projection\": \"%s\"; or start a new ledger, with new keys%s", old,
              is_painted ? unmoved : "");
    return false;
}

bool reframe(Arena *arena, const Ledger *ledger, const MapFile *map, Canvas canvas, Frame *frame,
             Diagnostics *diags) {
    const Frame *old = ledger_frame(ledger);
    bool is_first = !ledger_first_frame(ledger);
    Canvas first = is_first ? canvas : ledger_first_frame(ledger)->canvas;
    Bounds bounds = map->bounds;
    *frame = is_first ? frame_first(canvas) : *old;
    frame->canvas = canvas;
    frame->has_bounds = map->has_bounds;
    frame->projection = map->projection;
    const double corners[4] = {bounds.west, bounds.south, bounds.east, bounds.north};
    for (int i = 0; i < 4; i++) {
        frame->bounds[i] = map->has_bounds ? fixed_from(corners[i]) : 0;
    }
    Frame stated = *frame;
    if (map->has_placement) {
        place_as_stated(map, first, &stated);
    }
    bool resized = canvas.width != old->canvas.width || canvas.height != old->canvas.height;
    if (is_first || !old->has_bounds || !map->has_bounds) {
        *frame = stated;
        if (!is_first && resized && !map->has_placement) {
            refuse_unplaced(arena, ledger, map, canvas, diags);
            return false;
        }
    } else if (old->projection != frame->projection) {
        if (!allow_reprojection(arena, ledger, map, diags)) {
            return false;
        }
        *frame = stated;
    } else if (resized || memcmp(old->bounds, frame->bounds, sizeof old->bounds) != 0) {
        place_by_bounds(old, frame);
    }
    if (map->has_placement && !within_a_pixel(frame, &stated)) {
        diag_error(diags, DIAG_CANVAS_MISMATCH, map->placement_where,
                   "\"canvas\" disagrees with \"bounds\", by which it would be %s",
                   placement_text(arena, frame, first));
        diag_hint(diags, "remove \"canvas\"; or, if the old bounds were wrong, build once without "
                         "\"bounds\"");
        return false;
    }
    if (!is_first && (resized || !frame_aligned(old, frame))) {
        diag_warning(diags, DIAG_CANVAS_CHANGED, (Where){.file = map->path},
                     "the canvas was %d x %d and is %d x %d; keys follow their places by %s",
                     old->canvas.width, old->canvas.height, canvas.width, canvas.height,
                     placement_text(arena, frame, first));
    }
    return true;
}
