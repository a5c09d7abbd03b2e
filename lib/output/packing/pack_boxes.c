#include "output/packing/pack_boxes.h"

#include "base/sort.h"

// Runs of one location that leave no gap between their columns. Most locations have only one.
typedef struct {
    Box box;
    uint32_t location;
} Patch;

typedef VEC(Patch) Patches;

typedef struct {
    Box box;
    int32_t gap_x0, gap_x1; // the widest stretch of columns inside the box that the place misses
} Extent;

static Patches find_patches(Arena *arena, const Atlas *atlas) {
    const RunMap *owners = &atlas->owners;
    uint32_t *latest = arena_nones(arena, atlas->counts[LEVEL_LOCATION]);
    Patches patches = {0};
    for (int32_t y = 0; y < owners->canvas.height; y++) {
        for (uint32_t i = runmap_row(owners, y); i < runmap_row(owners, y + 1); i++) {
            Run run = owners->runs.items[i];
            Box *box =
                latest[run.value] < patches.count ? &patches.items[latest[run.value]].box : NULL;
            if (box && run.x0 <= box->x1 && run.x1 >= box->x0) {
                *box = (Box){MIN(box->x0, run.x0), box->y0, MAX(box->x1, run.x1), y + 1};
            } else {
                latest[run.value] = patches.count;
                PUSH(arena, patches, (Patch){{run.x0, y, run.x1, y + 1}, run.value});
            }
        }
    }
    return patches;
}

// Patches come from west to east.
static void extend(Extent *extent, Box patch) {
    Box box = extent->box.x1 ? extent->box : patch;
    if (patch.x0 - box.x1 > extent->gap_x1 - extent->gap_x0) {
        extent->gap_x0 = box.x1;
        extent->gap_x1 = patch.x0;
    }
    extent->box =
        (Box){box.x0, MIN(box.y0, patch.y0), MAX(box.x1, patch.x1), MAX(box.y1, patch.y1)};
}

// On a map that wraps, the box is all but the widest gap, be that inside or across the seam.
static Box smallest_box(Extent extent, Canvas canvas) {
    Box box = extent.box;
    if (canvas.wrap && extent.gap_x1 - extent.gap_x0 > canvas.width - (box.x1 - box.x0)) {
        return (Box){extent.gap_x1, box.y0, extent.gap_x0 + canvas.width, box.y1};
    }
    return box;
}

Box *pack_boxes(Arena *arena, const Atlas *atlas) {
    uint32_t count = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        count += atlas->counts[level];
    }
    Arena *scratch = arena_child(arena);
    Patches patches = find_patches(scratch, atlas);
    uint32_t *west = NEW_RAW(scratch, uint32_t, patches.count);
    for (uint32_t i = 0; i < patches.count; i++) {
        west[i] = (uint32_t)patches.items[i].box.x0;
    }
    Buckets by_column =
        sort_into_buckets(scratch, west, patches.count, (uint32_t)atlas->owners.canvas.width);
    Extent *extents = NEW(scratch, Extent, count);
    for (uint32_t i = 0; i < patches.count; i++) {
        const Patch *patch = &patches.items[by_column.items[i]];
        Extent *of_level = extents;
        for (uint32_t level = 0, at = patch->location; at != NONE; level++) {
            extend(&of_level[at], patch->box);
            of_level += atlas->counts[level];
            at = atlas->places[level][at].parent;
        }
    }
    Box *boxes = NEW_RAW(arena, Box, count);
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = smallest_box(extents[i], atlas->owners.canvas);
    }
    arena_destroy(scratch);
    return boxes;
}
