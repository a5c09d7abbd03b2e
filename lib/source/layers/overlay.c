// Puts one layer on what lies below it. All the maps are full, with NONE for bare pixels.
#include "source/layers/layer_paint.h"

typedef uint32_t Blend(uint32_t below, uint32_t above, const void *context);

static inline RunMap combine(Arena *arena, const RunMap *below, const RunMap *above, Blend *blend,
                             const void *context) {
    Canvas canvas = below->canvas;
    RunMap map =
        runmap_begin(arena, canvas, 0, canvas.height, below->runs.count + above->runs.count);
    const Run *under = below->runs.items;
    const Run *over = above->runs.items;
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0; x < canvas.width;) {
            int32_t end = MIN(under->x1, over->x1);
            runmap_add(arena, &map, x, end, blend(under->value, over->value, context));
            under += under->x1 == end;
            over += over->x1 == end;
            x = end;
        }
        runmap_end_row(&map);
    }
    return map;
}

static uint32_t cover(uint32_t below, uint32_t above, const void *context) {
    const uint32_t *values = context;
    return above == NONE ? below : values[paint_row(above)];
}

static uint32_t block(uint32_t below, uint32_t bright, const void *context) {
    const SourceRow *rows = context;
    bool blocks = bright && below != NONE && paint_kind(below) == KIND_LAND &&
                  !rows[paint_row(below)].is_location;
    return blocks ? paint_value(paint_row(below), KIND_IMPASSABLE) : below;
}

static uint32_t greater(uint32_t one, uint32_t other, const void *context) {
    (void)context;
    return one == NONE || (other != NONE && other > one) ? other : one;
}

RunMap overlay_paint(Arena *arena, const RunMap *below, const RunMap *layer,
                     const uint32_t *values) {
    return combine(arena, below, layer, cover, values);
}

RunMap overlay_mask(Arena *arena, const RunMap *below, const RunMap *mask, const SourceRow *rows) {
    return combine(arena, below, mask, block, rows);
}

RunMap overlay_greatest(Arena *arena, const RunMap *one, const RunMap *other) {
    if (one->runs.count == 0 || other->runs.count == 0) {
        return one->runs.count ? *one : *other;
    }
    return combine(arena, one, other, greater, NULL);
}
