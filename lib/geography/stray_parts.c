// Finds a color that was used twice: one hand-painted location in two far places.
#include "geography/steps.h"

enum { FAR_WIDTHS = 4 }; // of a location: further than an ordinary exclave

typedef struct {
    uint32_t location, pixels;
    Point first;
    Box box;
    int32_t distance; // from the largest part of its location, if that is far. Else 0
    bool is_inland;   // it is far, and touches the ground of another location
} PaintedPart;

typedef struct {
    const Atlas *atlas;
    uint32_t *part_of;      // each run
    VEC(PaintedPart) parts; // in reading order
} PartSearch;

static bool has_painted_locations(const Surface *surface) {
    FOR_EACH (row, surface->rows) {
        if (row->is_location) {
            return true;
        }
    }
    return false;
}

static PartSearch measure_parts(Arena *scratch, const Atlas *atlas) {
    const RunMap *owners = &atlas->owners;
    uint32_t expected = 2 * atlas->counts[LEVEL_LOCATION];
    PartSearch search = {atlas,
                         runmap_parts(scratch, owners),
                         {NEW_RAW(scratch, PaintedPart, expected), 0, expected}};
    FOR_ALL_RUNS (run, y, owners) {
        uint32_t *own = &search.part_of[run - owners->runs.items];
        Box box = {run->x0, y, run->x1, y + 1};
        if (&search.part_of[*own] == own) {
            *own = search.parts.count;
            PUSH(scratch, search.parts, (PaintedPart){run->value, 0, {run->x0, y}, .box = box});
        } else {
            *own = search.part_of[*own];
        }
        PaintedPart *part = &search.parts.items[*own];
        part->pixels += (uint32_t)(run->x1 - run->x0);
        part->box = box_union(part->box, box);
    }
    return search;
}

static bool is_other_ground(const Atlas *atlas, uint32_t own, uint32_t location) {
    return location != own && location != NONE &&
           kind_is_ground(atlas->places[LEVEL_LOCATION][location].kind);
}

static bool touches_ground(const Atlas *atlas, Run run, int32_t y) {
    const RunMap *owners = &atlas->owners;
    bool touches = false;
    for (int32_t way = -1; way <= 1; way += 2) {
        Point beside = {canvas_column(owners->canvas, way < 0 ? run.x0 - 1 : run.x1), y};
        touches |= is_other_ground(atlas, run.value, runmap_at(owners, beside));
        uint32_t first = runmap_find(owners, (Point){run.x0, y + way});
        uint32_t last = runmap_find(owners, (Point){run.x1 - 1, y + way});
        for (uint32_t i = first; first != NONE && i <= last; i++) {
            touches |= is_other_ground(atlas, run.value, owners->runs.items[i].value);
        }
    }
    return touches;
}

static void mark_inland(const PartSearch *search) {
    const RunMap *owners = &search->atlas->owners;
    FOR_ALL_RUNS (run, y, owners) {
        PaintedPart *part = &search->parts.items[search->part_of[run - owners->runs.items]];
        if (part->distance && !part->is_inland) {
            part->is_inland = touches_ground(search->atlas, *run, y);
        }
    }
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
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    PartSearch search = measure_parts(scratch, atlas);
    const PaintedPart **largest = NEW(scratch, const PaintedPart *, atlas->counts[LEVEL_LOCATION]);
    FOR_EACH (part, search.parts) {
        const PaintedPart **main = &largest[part->location];
        *main = !*main || part->pixels > (*main)->pixels ? part : *main;
    }
    FOR_EACH (part, search.parts) {
        const PaintedPart *main = largest[part->location];
        int64_t distance = distance_to_box(atlas->owners.canvas, part->first, main->box);
        bool is_far = distance > FAR_WIDTHS * MAX(usual_width, floor_sqrt(main->pixels));
        part->distance = is_far ? (int32_t)distance : 0;
    }
    mark_inland(&search);
    FOR_EACH (part, search.parts) {
        const AtlasPlace *location = &locations[part->location];
        const PaintedPart **main = &largest[part->location];
        // Far islands and a group of lakes are often one location on purpose.
        if (!part->is_inland || !*main || location->kind == KIND_LAKE) {
            continue;
        }
        Point at = part->first;
        const SourceRow *row = &surface->rows.items[paint_row(runmap_at(&surface->paint, at))];
        if (row->is_location) {
            diag_warning(diags, DIAG_STRAY_PART, row->where,
                         "%s has %lld pixel%s at %d,%d, among other ground and %lld pixels from "
                         "the rest at %d,%d",
                         location->key, (long long)part->pixels, plural(part->pixels), at.x, at.y,
                         (long long)part->distance, (*main)->first.x, (*main)->first.y);
            diag_hint(diags, "if that is another place, give it a color or a name of its own");
            diag_at(diags, at);
            diag_about(diags, location->key);
            *main = NULL; // once for each
        }
    }
}
