// Tells a gap between polygons that were meant to meet from a strait. No scale changes how many
// times as long as wide a stretch of water is: the Bosporus is about 25 times, and the Sognefjord
// 50. A border whose two sides were rounded or simplified apart is hundreds of times.
#include "source/layers/pools.h"

#include "base/sort.h"
#include "source/layers/fine_pixels.h"

enum {
    BARE_RATIO = 150,
    STATED_RATIO = 400, // with a water polygon under it, which may be a backdrop for the whole map
    THICKER = 3,        // so many times a hairline's water in a pixel is a strait that it runs into
};

// Joined pools that are away from open water.
typedef struct {
    Box box; // from the first of them
    int64_t samples, stated, pools;
} Gap;

// Without the pools along open coasts, which would join all gaps into one.
static bool *find_narrow(Arena *arena, Pools pools) {
    bool *is_narrow = NEW_RAW(arena, bool, pools.count);
    for (uint32_t i = 0; i < pools.count; i++) {
        is_narrow[i] = !pools.items[i].open_sides && pools.items[i].drawn_value == NONE;
        if (is_narrow[i]) {
            FOR_JOINED_POOLS(other, pools, i) {
                is_narrow[i] = is_narrow[i] && !pools.items[other].open_sides;
            }
        }
    }
    return is_narrow;
}

static void add_to_gap(Gap *gap, Canvas canvas, Point first, const Pool *pool) {
    int32_t x = canvas_dx(canvas, first.x, pool->at.x);
    gap->box = (Box){MIN(gap->box.x0, x), 0, MAX(gap->box.x1, x + 1), pool->at.y - first.y + 1};
    gap->samples += pool->samples;
    gap->stated += pool->is_stated ? pool->samples : 0;
    gap->pools++;
}

static bool is_hairline(const Gap *gap) {
    int64_t width = gap->box.x1 - gap->box.x0;
    int64_t span = floor_sqrt(width * width + (int64_t)gap->box.y1 * gap->box.y1);
    // One that winds or branches is longer than its box, and has up to two pools side by side.
    int64_t length = MAX(span, gap->pools / 2);
    int64_t ratio = 2 * gap->stated > gap->samples ? STATED_RATIO : BARE_RATIO;
    int64_t mean_width = gap->samples / length; // where a pixel's is FINE x FINE
    return 4 * mean_width < 3 * FINE * FINE && span * FINE * FINE > ratio * mean_width;
}

static bool is_thick(Pools pools, uint32_t pool, const Gap *gap) {
    int64_t most = pools.items[pool].samples;
    FOR_JOINED_POOLS(other, pools, pool) {
        most = MAX(most, pools.items[other].samples);
    }
    return most * gap->pools > THICKER * gap->samples && 4 * most > FINE * FINE;
}

RunMap hairlines_close(Arena *arena, const LayerStack *stack, Pools pools, const RunMap *paint) {
    Arena *scratch = arena_child(arena);
    const bool *is_narrow = find_narrow(scratch, pools);
    uint32_t *sets = sets_create(scratch, pools.count);
    Indexes narrow = {0};
    for (uint32_t i = 0; i < pools.count; i++) {
        if (is_narrow[i]) {
            PUSH(scratch, narrow, i);
            FOR_JOINED_POOLS(other, pools, i) {
                sets_join(sets, i, is_narrow[other] ? other : i);
            }
        }
    }
    Gap *gaps = NEW(scratch, Gap, narrow.count);
    uint32_t *gap_of = NEW_RAW(scratch, uint32_t, pools.count);
    uint32_t gap_count = 0;
    FOR_VALUES (i, narrow) {
        uint32_t first = sets_find(sets, i);
        gap_of[i] = first == i ? gap_count++ : gap_of[first];
        add_to_gap(&gaps[gap_of[i]], paint->canvas, pools.items[first].at, &pools.items[i]);
    }
    Indexes closed = {0};
    FOR_VALUES (i, narrow) {
        if (is_hairline(&gaps[gap_of[i]]) && !is_thick(pools, i, &gaps[gap_of[i]])) {
            PUSH(scratch, closed, i);
        }
    }
    PaintChanges changes = {0};
    FOR_VALUES (i, closed) {
        Pool *pool = &pools.items[i];
        pool->is_hairline = true;
        uint32_t ground = pool->is_painted ? paint_nearest_ground(stack, paint, pool->at) : NONE;
        if (ground != NONE) {
            PUSH(scratch, changes, (PaintChange){pool->at, ground});
        }
    }
    RunMap filled = paint_changes_apply(arena, paint, changes);
    arena_destroy(scratch);
    return filled;
}
