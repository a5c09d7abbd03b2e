#include "output/packing/columns.h"

#include "base/sort.h"

// Runs of one location that leave no gap between their columns. Most locations have only one.
typedef struct {
    Box box;
    uint32_t location;
} RunBox;

typedef VEC(RunBox) RunBoxes;

typedef struct {
    Box box;
    int32_t gap_x0, gap_x1; // the widest stretch of columns inside the box that the place misses
} PlaceExtent;

static RunBoxes find_run_boxes(Arena *arena, const Atlas *atlas) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Box *open = NEW(arena, Box, count); // of each location, or empty
    RunBoxes boxes = {NEW_RAW(arena, RunBox, 4 * (size_t)count), 0, 4 * count};
    FOR_ALL_RUNS (run, y, &atlas->owners) {
        Box *box = &open[run->value];
        if (box->y1 && run->x0 <= box->x1 && run->x1 >= box->x0) {
            *box = (Box){MIN(box->x0, run->x0), box->y0, MAX(box->x1, run->x1), y + 1};
            continue;
        }
        // A box that is still growing stays open, and takes in the other arm where the two meet.
        Box own = {run->x0, y, run->x1, y + 1};
        bool stays_open = box->y1 && box->y1 >= y;
        if (box->y1) {
            PUSH(arena, boxes, (RunBox){stays_open ? own : *box, run->value});
        }
        *box = stays_open ? *box : own;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (open[i].y1) {
            PUSH(arena, boxes, (RunBox){open[i], i});
        }
    }
    return boxes;
}

// The boxes come from west to east.
static void extend_place(PlaceExtent *extent, Box part) {
    Box box = extent->box.x1 ? extent->box : part;
    if (part.x0 - box.x1 > extent->gap_x1 - extent->gap_x0) {
        extent->gap_x0 = box.x1;
        extent->gap_x1 = part.x0;
    }
    extent->box = (Box){box.x0, MIN(box.y0, part.y0), MAX(box.x1, part.x1), MAX(box.y1, part.y1)};
}

// On a map that wraps, the box is all but the widest gap, be that inside or across the seam.
static Box smallest_box(PlaceExtent extent, Canvas canvas) {
    Box box = extent.box;
    if (canvas.wrap && extent.gap_x1 - extent.gap_x0 > canvas.width - (box.x1 - box.x0)) {
        return (Box){extent.gap_x1, box.y0, extent.gap_x0 + canvas.width, box.y1};
    }
    return box;
}

void pack_boxes(Arena *arena, const Atlas *atlas, PackColumns *columns) {
    uint32_t count = columns->groups.items[LEVEL_COUNT];
    Arena *scratch = arena_child(arena);
    RunBoxes boxes = find_run_boxes(scratch, atlas);
    uint32_t *west = NEW_RAW(scratch, uint32_t, boxes.count);
    for (uint32_t i = 0; i < boxes.count; i++) {
        west[i] = (uint32_t)boxes.items[i].box.x0;
    }
    Buckets by_column =
        sort_into_buckets(scratch, west, boxes.count, (uint32_t)atlas->owners.canvas.width);
    PlaceExtent *extents = NEW(scratch, PlaceExtent, count);
    for (uint32_t i = 0; i < boxes.count; i++) {
        const RunBox *part = &boxes.items[by_column.items[i]];
        for (uint32_t at = part->location; at != PACK_NONE; at = columns->parent.items[at]) {
            extend_place(&extents[at], part->box);
        }
    }
    uint16_t *numbers = NEW_COLUMN(arena, columns->box, uint16_t, 4 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        Box box = smallest_box(extents[i], atlas->owners.canvas);
        *numbers++ = (uint16_t)box.x0;
        *numbers++ = (uint16_t)box.y0;
        *numbers++ = (uint16_t)(box.x1 - box.x0);
        *numbers++ = (uint16_t)(box.y1 - box.y0);
    }
    arena_destroy(scratch);
}
