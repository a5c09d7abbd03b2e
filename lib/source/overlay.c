#include "source/overlay.h"

#include "source/surface.h"

RunMap overlay_blank(Arena *arena, Canvas canvas) {
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height, (uint32_t)canvas.height);
    for (int32_t y = 0; y < canvas.height; y++) {
        runmap_add(arena, &map, 0, canvas.width, NONE);
        runmap_end_row(&map);
    }
    return map;
}

typedef uint32_t Blend(uint32_t below, uint32_t above, uint32_t first_row);

static inline RunMap combine(Arena *arena, const RunMap *below, const RunMap *above, Blend *blend,
                             uint32_t first_row) {
    Canvas canvas = below->canvas;
    RunMap map =
        runmap_begin(arena, canvas, 0, canvas.height, below->runs.count + above->runs.count);
    const Run *under = below->runs.items;
    const Run *over = above->runs.items;
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0; x < canvas.width;) {
            int32_t end = MIN(under->x1, over->x1);
            runmap_add(arena, &map, x, end, blend(under->value, over->value, first_row));
            under += under->x1 == end;
            over += over->x1 == end;
            x = end;
        }
        runmap_end_row(&map);
    }
    return map;
}

static uint32_t cover(uint32_t below, uint32_t above, uint32_t first_row) {
    return above == NONE ? below : paint_value(first_row + paint_row(above), paint_kind(above));
}

static uint32_t block(uint32_t below, uint32_t bright, uint32_t first_row) {
    (void)first_row;
    bool is_land = below != NONE && paint_kind(below) == KIND_LAND;
    return bright && is_land ? paint_value(paint_row(below), KIND_IMPASSABLE) : below;
}

RunMap overlay_paint(Arena *arena, const RunMap *below, const RunMap *layer, uint32_t first_row) {
    return combine(arena, below, layer, cover, first_row);
}

RunMap overlay_mask(Arena *arena, const RunMap *below, const RunMap *mask) {
    return combine(arena, below, mask, block, 0);
}
