// Changes to single pixels of the paint.
#include "source/layers/waters.h"

#include "base/sort.h"

enum { FILL_REACH = 8 }; // in pixels: only thin water is filled

RunMap paint_changes_apply(Arena *arena, const RunMap *paint, PaintChanges changes) {
    if (changes.count == 0) {
        return runmap_copy(arena, paint);
    }
    uint64_t *keys = NEW_RAW(arena, uint64_t, changes.count);
    for (uint32_t i = 0; i < changes.count; i++) {
        keys[i] = point_number(changes.items[i].at);
    }
    const PaintChange *next = sort_items(arena, changes.items, sizeof *next, keys, changes.count);
    const PaintChange *end = next + changes.count;
    RunMap stamp = runmap_begin_like(arena, paint, changes.count);
    for (; stamp.bottom < paint->bottom; runmap_end_row(&stamp)) {
        for (; next < end && next->at.y == stamp.bottom; next++) {
            if (next + 1 == end || !point_equal(next[1].at, next->at)) {
                runmap_add(arena, &stamp, next->at.x, next->at.x + 1, next->value);
            }
        }
    }
    return runmap_stamp(arena, paint, &stamp);
}

static bool may_spread(const void *context, uint32_t value) {
    return !paint_is_water(value) && !paint_is_by_hand(context, value);
}

uint32_t paint_nearest_ground(const LayerStack *stack, const RunMap *paint, Point at) {
    Nearest ground = runmap_nearest(paint, at, FILL_REACH, may_spread, stack);
    return ground.run == NONE ? NONE : paint->runs.items[ground.run].value;
}
