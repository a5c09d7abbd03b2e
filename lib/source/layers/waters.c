#include "source/layers/waters.h"

#include "base/limits.h"
#include "source/layers/pools.h"

// Without any, the map is all pictures, which say what they mean pixel for pixel.
static bool has_polygons(const LayerStack *stack) {
    for (const LayerPaint *layer = stack->layers; layer < stack->layers + stack->map->layers.count;
         layer++) {
        if (layer->shapes.rings.count) {
            return true;
        }
    }
    return false;
}

bool waters_settle(Arena *arena, const LayerStack *stack, RunMap *paint, Diagnostics *diags) {
    if (!has_polygons(stack)) {
        return false;
    }
    Arena *work = arena_child(arena);
    CoastWaters coasts = {stack, paint, .water = water_bits_create(work, paint, stack->threads)};
    if (!pools_find(work, &coasts)) {
        diag_error(diags, DIAG_TOO_MANY_PATCHES, (Where){.file = stack->map->path},
                   "the coasts run through more pixels than the limit of %d", MAX_COAST_WATERS);
        diag_hint(diags,
                  "simplify the polygons, or paint in flat colors, without dithering or noise");
        arena_destroy(work);
        return false;
    }
    PaintChanges changes = hairlines_close(work, &coasts);
    PaintChanges carved = narrows_open(work, &coasts);
    FOR_EACH (change, carved) {
        PUSH(work, changes, *change);
    }
    *paint = paint_changes_apply(arena, paint, changes);
    arena_destroy(work);
    return true;
}
