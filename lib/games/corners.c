#include "games/corners.h"

#include "base/sort.h"
#include "base/table.h"

// A pixel changes only so often, so mending comes to an end.
enum { MOST_TURNS = 7 };

typedef struct {
    Point point;
    uint32_t owner;
} Change;

typedef struct {
    Arena *arena;
    const AtlasPlace *places;
    RunMap map;
    int64_t *pixels; // by location
    VEC(Change) changes;
    Indexes turns;     // by change: how often its pixel has changed
    Table changed;     // from a pixel to its change
    VEC(Point) blocks; // to look at, by their top left pixels
} Mender;

static Point moved(const Mender *mender, Point point, int32_t dx, int32_t dy) {
    return (Point){canvas_column(mender->map.canvas, point.x + dx), point.y + dy};
}

// NONE above and below the map.
static uint32_t owner_at(const Mender *mender, Point point) {
    uint32_t change = table_get_number(&mender->changed, point_number(point));
    return change < mender->changes.count ? mender->changes.items[change].owner
                                          : runmap_at(&mender->map, point);
}

// As it would be after `trial`, unless that is NULL.
static bool is_corner(const Mender *mender, Point block, const Change *trial) {
    uint32_t owners[4];
    for (int i = 0; i < 4; i++) {
        Point point = moved(mender, block, i % 2, i / 2);
        owners[i] =
            trial && point_equal(point, trial->point) ? trial->owner : owner_at(mender, point);
        for (int before = 0; before < i; before++) {
            if (owners[before] == owners[i]) {
                return false;
            }
        }
    }
    return true;
}

// Four places meet only where a run ends in both rows at once.
static void find_corners(Mender *mender) {
    const RunMap *map = &mender->map;
    for (int32_t y = 0; y + 1 < map->bottom; y++) {
        uint32_t upper = runmap_row(map, y);
        uint32_t lower = runmap_row(map, y + 1);
        while (upper < runmap_row(map, y + 1)) {
            Run above = map->runs.items[upper];
            Run below = map->runs.items[lower];
            Point block = {above.x1 - 1, y};
            if (above.x1 == below.x1 && above.value != below.value &&
                is_corner(mender, block, NULL)) {
                PUSH(mender->arena, mender->blocks, block);
            }
            upper += above.x1 <= below.x1;
            lower += below.x1 <= above.x1;
        }
    }
}

// Whether the pixel is all that joins its neighbors of the same owner, as far as those round it
// show.
static bool is_bridge(const Mender *mender, Point point, uint32_t owner) {
    static const Point RING[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    bool same[8];
    for (int i = 0; i < 8; i++) {
        same[i] = owner_at(mender, moved(mender, point, RING[i].x, RING[i].y)) == owner;
    }
    int arms = 0;
    for (int i = 0; i < 8; i += 2) {
        arms += same[i] && !(same[i + 1] && same[(i + 2) % 8]);
    }
    return arms > 1;
}

// Lower is better. Each harm outweighs all that follow it, and the larger place gives.
static uint64_t harm_of(const Mender *mender, Change change) {
    uint32_t loser = owner_at(mender, change.point);
    uint32_t earlier = table_get_number(&mender->changed, point_number(change.point));
    uint32_t turns = earlier < mender->turns.count ? mender->turns.items[earlier] : 0;
    if (mender->pixels[loser] == 1 || loser == change.owner || turns == MOST_TURNS) {
        return UINT64_MAX;
    }
    uint64_t harm = turns;
    for (int i = 0; i < 4; i++) {
        harm += is_corner(mender, moved(mender, change.point, -(i % 2), -(i / 2)), &change);
    }
    const AtlasPlace *from = &mender->places[loser];
    const AtlasPlace *to = &mender->places[change.owner];
    harm = harm << 1 | is_bridge(mender, change.point, loser);
    harm = harm << 1 | point_equal(change.point, from->center);
    harm = harm << 1 | !kinds_alike(from->kind, to->kind);
    harm = harm << 1 | (from->kind != to->kind);
    return harm << 32 | (uint64_t)(UINT32_MAX - mender->pixels[loser]);
}

typedef struct {
    Change change;
    uint64_t harm;
} Choice;

static void consider(const Mender *mender, Choice *best, Change change) {
    uint64_t harm = harm_of(mender, change);
    *best = harm < best->harm ? (Choice){change, harm} : *best;
}

// Each pixel of the block has two neighbors in it, and two outside.
static Choice choose(const Mender *mender, Point block, bool outward) {
    Choice best = {.harm = UINT64_MAX};
    for (int i = 0; i < 8; i++) {
        Point at = {i & 1, i >> 1 & 1};
        Point step = i >> 2 ? (Point){0, 1 - 2 * at.y} : (Point){1 - 2 * at.x, 0};
        Point pixel = moved(mender, block, at.x, at.y);
        Point outside = moved(mender, pixel, -step.x, -step.y);
        if (!outward) {
            consider(mender, &best,
                     (Change){pixel, owner_at(mender, moved(mender, pixel, step.x, step.y))});
        } else if (mender->pixels[owner_at(mender, pixel)] == 1 &&
                   canvas_holds(mender->map.canvas, outside)) {
            consider(mender, &best, (Change){outside, owner_at(mender, pixel)});
        }
    }
    return best;
}

static void mend(Mender *mender, Point block) {
    Choice best = choose(mender, block, false);
    // A location of one pixel has to be given a second before it can spare the first.
    if (best.harm == UINT64_MAX) {
        best = choose(mender, block, true);
        if (best.harm == UINT64_MAX) {
            return;
        }
        PUSH(mender->arena, mender->blocks, block);
    }
    Change change = best.change;
    mender->pixels[owner_at(mender, change.point)]--;
    mender->pixels[change.owner]++;
    uint32_t index =
        table_add_number(&mender->changed, point_number(change.point), mender->changes.count);
    if (index == mender->changes.count) {
        PUSH(mender->arena, mender->changes, change);
        PUSH(mender->arena, mender->turns, 0);
    }
    mender->changes.items[index] = change;
    mender->turns.items[index]++;
    for (int i = 0; i < 4; i++) {
        Point near = moved(mender, change.point, -(i % 2), -(i / 2));
        if (is_corner(mender, near, NULL)) {
            PUSH(mender->arena, mender->blocks, near);
        }
    }
}

static RunMap apply_changes(const Mender *mender) {
    uint32_t count = mender->changes.count;
    uint64_t *positions = NEW(mender->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = point_number(mender->changes.items[i].point);
    }
    const uint32_t *order = sort_by_key(mender->arena, positions, count);
    RunMap stamp = runmap_begin(mender->arena, mender->map.canvas, 0, mender->map.bottom, count);
    for (uint32_t i = 0; stamp.bottom < mender->map.bottom; runmap_end_row(&stamp)) {
        for (; i < count && mender->changes.items[order[i]].point.y == stamp.bottom; i++) {
            Change change = mender->changes.items[order[i]];
            runmap_add(mender->arena, &stamp, change.point.x, change.point.x + 1, change.owner);
        }
    }
    return runmap_stamp(mender->arena, &mender->map, &stamp);
}

Mended corners_mend(Arena *arena, const Atlas *atlas) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Mender mender = {arena, atlas->places[LEVEL_LOCATION], atlas->owners,
                     NEW(arena, int64_t, count), .changed.arena = arena};
    mender.map.canvas.wrap = true;
    for (uint32_t i = 0; i < count; i++) {
        mender.pixels[i] = mender.places[i].pixels;
    }
    find_corners(&mender);
    Mended mended = {.corners = mender.blocks.count};
    for (uint32_t i = 0; i < mender.blocks.count; i++) {
        if (is_corner(&mender, mender.blocks.items[i], NULL)) {
            mend(&mender, mender.blocks.items[i]);
        }
    }
    for (uint32_t i = 0; i < mender.changes.count; i++) {
        Change change = mender.changes.items[i];
        mended.changed_pixels += change.owner != runmap_at(&mender.map, change.point);
    }
    mended.owners = mender.map = apply_changes(&mender);
    mender.blocks.count = 0;
    find_corners(&mender);
    for (uint32_t i = 0; i < mender.blocks.count; i++) {
        PUSH(arena, mended.left, mender.blocks.items[i]);
    }
    return mended;
}
