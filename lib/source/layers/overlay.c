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
    const ValuedPaint *two = context;
    uint32_t value = above == NONE ? below : above;
    const uint32_t *values = two[above != NONE].values;
    return values && value != NONE ? values[paint_row(value)] : value;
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

// By halves, so that the lowest is not copied once for each of the others.
RunMap overlay_paints(Arena *arena, const ValuedPaint *paints, uint32_t count) {
    Arena *scratch = arena_child(arena);
    const uint32_t ends[] = {0, count / 2, count};
    ValuedPaint halves[2];
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        uint32_t size = ends[i + 1] - ends[i];
        halves[i] = size == 1
                        ? paints[ends[i]]
                        : (ValuedPaint){.paint = overlay_paints(scratch, paints + ends[i], size)};
    }
    RunMap map = combine(arena, &halves[0].paint, &halves[1].paint, cover, halves);
    arena_destroy(scratch);
    return map;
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
