// Finds a color that was used twice: one hand-painted location in two far places.
#include "geography/steps.h"

enum { FAR_WIDTHS = 4 }; // of a location: further than an ordinary exclave

// Kept at the first run of a part.
typedef struct {
    int64_t pixels;
    Point first;
    Box box;
    bool is_inland; // it touches the ground of another location
} PaintedPart;

typedef struct {
    const Atlas *atlas;
    const uint32_t *part_of; // for each run
    PaintedPart *parts;
} PartSearch;

static Kind kind_of_run(const Atlas *atlas, uint32_t run) {
    return atlas->places[LEVEL_LOCATION][atlas->owners.runs.items[run].value].kind;
}

static void mark_inland(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    const PartSearch *search = context;
    uint32_t part_a = search->part_of[a];
    uint32_t part_b = search->part_of[b];
    if (part_a != part_b) {
        search->parts[part_a].is_inland |= kind_is_ground(kind_of_run(search->atlas, b));
        search->parts[part_b].is_inland |= kind_is_ground(kind_of_run(search->atlas, a));
    }
}

static bool has_painted_locations(const Surface *surface) {
    FOR_EACH (row, surface->rows) {
        if (row->is_location) {
            return true;
        }
    }
    return false;
}

static PaintedPart *measure_parts(Arena *scratch, const Atlas *atlas) {
    const RunMap *owners = &atlas->owners;
    PartSearch search = {atlas, runmap_parts(scratch, owners),
                         NEW(scratch, PaintedPart, owners->runs.count)};
    FOR_ALL_RUNS (run, y, owners) {
        PaintedPart *part = &search.parts[search.part_of[run - owners->runs.items]];
        if (!part->pixels) {
            part->first = (Point){run->x0, y};
            part->box = (Box){run->x0, y, run->x1, y};
        }
        part->pixels += run->x1 - run->x0;
        part->box =
            (Box){MIN(part->box.x0, run->x0), part->box.y0, MAX(part->box.x1, run->x1), y + 1};
    }
    runmap_touches(owners, mark_inland, &search);
    return search.parts;
}

static int64_t distance_to_box(Canvas canvas, Point from, Box box) {
    int32_t y = MAX(box.y0, MIN(from.y, box.y1 - 1));
    int64_t least =
        canvas_distance2(canvas, from, (Point){MAX(box.x0, MIN(from.x, box.x1 - 1)), y});
    // The far side may be the nearer, across the seam.
    least = MIN(least, canvas_distance2(canvas, from, (Point){box.x0, y}));
    return floor_sqrt(MIN(least, canvas_distance2(canvas, from, (Point){box.x1 - 1, y})));
}

void stray_parts_warn(Arena *scratch, const Atlas *atlas, const Surface *surface,
                      int32_t usual_width, Diagnostics *diags) {
    if (!has_painted_locations(surface)) {
        return;
    }
    const RunMap *owners = &atlas->owners;
    const PaintedPart *parts = measure_parts(scratch, atlas);
    const PaintedPart **largest = NEW(scratch, const PaintedPart *, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < owners->runs.count; i++) {
        const PaintedPart **main = &largest[owners->runs.items[i].value];
        *main = !*main || parts[i].pixels > (*main)->pixels ? &parts[i] : *main;
    }
    for (uint32_t i = 0; i < owners->runs.count; i++) {
        const AtlasPlace *location = &atlas->places[LEVEL_LOCATION][owners->runs.items[i].value];
        const PaintedPart **main = &largest[owners->runs.items[i].value];
        // Far islands and a group of lakes are often one location on purpose.
        if (!parts[i].is_inland || !*main || location->kind == KIND_LAKE) {
            continue;
        }
        Point at = parts[i].first;
        int64_t distance = distance_to_box(owners->canvas, at, (*main)->box);
        if (distance <= FAR_WIDTHS * MAX(usual_width, floor_sqrt((*main)->pixels))) {
            continue;
        }
        const SourceRow *row = &surface->rows.items[paint_row(runmap_at(&surface->paint, at))];
        if (row->is_location) {
            diag_warning(diags, DIAG_STRAY_PART, row->where,
                         "%s has %lld pixel%s at %d,%d, among other ground and %lld pixels from "
                         "the rest at %d,%d",
                         location->key, (long long)parts[i].pixels,
                         plural((uint64_t)parts[i].pixels), at.x, at.y, (long long)distance,
                         (*main)->first.x, (*main)->first.y);
            diag_hint(diags, "if that is another place, give it a color or a name of its own");
            diag_at(diags, at);
            diag_about(diags, location->key);
            *main = NULL; // once for each
        }
    }
}
