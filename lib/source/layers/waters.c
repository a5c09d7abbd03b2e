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
    Pools pools;
    if (!pools_find(work, stack, paint, &pools)) {
        diag_error(diags, DIAG_TOO_MANY_PATCHES, (Where){.file = stack->map->path},
                   "the coasts run through more pixels than the limit of %d", MAX_COAST_WATERS);
        diag_hint(diags,
                  "simplify the polygons, or paint in flat colors, without dithering or noise");
        arena_destroy(work);
        return false;
    }
    RunMap closed = hairlines_close(work, stack, pools, paint);
    *paint = paint_changes_apply(arena, &closed, narrows_open(work, stack, pools, &closed));
    arena_destroy(work);
    return true;
}
