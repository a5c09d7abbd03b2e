// HOI4 refuses a 2 x 2 block of four different provinces, across the seam too.
#include "games/hoi4/hoi4.h"

#include "base/sort.h"
#include "base/table.h"

// One fix can undo another. Any bound on how often a pixel changes brings that to an end, and each
// change already counts against the next.
enum { MOST_TURNS = 7 };

typedef struct {
    Point point;
    uint32_t owner;
    uint32_t turns; // how often the pixel has changed
} PixelChange;

typedef struct {
    Arena *arena;
    const AtlasPlace *places;
    RunMap map;
    int64_t *pixels; // by location
    VEC(PixelChange) changes;
    Table changed;       // from a pixel to its change
    CornerBlocks blocks; // to look at
} CornerFixer;

static Point moved(const CornerFixer *fixer, Point point, int32_t dx, int32_t dy) {
    return (Point){canvas_column(fixer->map.canvas, point.x + dx), point.y + dy};
}

// NONE above and below the map.
static uint32_t owner_at(const CornerFixer *fixer, Point point) {
    uint32_t change = table_get_number(&fixer->changed, point_number(point));
    return change < fixer->changes.count ? fixer->changes.items[change].owner
                                         : runmap_at(&fixer->map, point);
}

// As it would be after `trial`, unless that is NULL.
static bool is_corner(const CornerFixer *fixer, Point block, const PixelChange *trial) {
    uint32_t owners[4];
    for (int i = 0; i < 4; i++) {
        Point point = moved(fixer, block, i % 2, i / 2);
        owners[i] =
            trial && point_equal(point, trial->point) ? trial->owner : owner_at(fixer, point);
        for (int before = 0; before < i; before++) {
            if (owners[before] == owners[i]) {
                return false;
            }
        }
    }
    return true;
}

// Four places meet only where a run ends in both rows at once.
static void find_corners(CornerFixer *fixer) {
    const RunMap *map = &fixer->map;
    for (int32_t y = 0; y + 1 < map->bottom; y++) {
        uint32_t upper = runmap_row(map, y);
        uint32_t lower = runmap_row(map, y + 1);
        while (upper < runmap_row(map, y + 1)) {
            Run above = map->runs.items[upper];
            Run below = map->runs.items[lower];
            Point block = {above.x1 - 1, y};
            if (above.x1 == below.x1 && above.value != below.value &&
                is_corner(fixer, block, NULL)) {
                PUSH(fixer->arena, fixer->blocks, block);
            }
            upper += above.x1 <= below.x1;
            lower += below.x1 <= above.x1;
        }
    }
}

// Whether the pixel is all that joins its neighbors of the same owner, as far as those round it
// show.
static bool is_bridge(const CornerFixer *fixer, Point point, uint32_t owner) {
    static const Point RING[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    bool same[8];
    for (int i = 0; i < 8; i++) {
        same[i] = owner_at(fixer, moved(fixer, point, RING[i].x, RING[i].y)) == owner;
    }
    int arms = 0;
    for (int i = 0; i < 8; i += 2) {
        arms += same[i] && !(same[i + 1] && same[(i + 2) % 8]);
    }
    return arms > 1;
}

// Lower is better. Each harm outweighs all that follow it, and the larger place gives.
static uint64_t harm_of(const CornerFixer *fixer, PixelChange change) {
    uint32_t loser = owner_at(fixer, change.point);
    uint32_t earlier = table_get_number(&fixer->changed, point_number(change.point));
    uint32_t turns = earlier < fixer->changes.count ? fixer->changes.items[earlier].turns : 0;
    if (fixer->pixels[loser] == 1 || loser == change.owner || turns == MOST_TURNS) {
        return UINT64_MAX;
    }
    uint64_t harm = turns;
    for (int i = 0; i < 4; i++) {
        harm += is_corner(fixer, moved(fixer, change.point, -(i % 2), -(i / 2)), &change);
    }
    const AtlasPlace *from = &fixer->places[loser];
    const AtlasPlace *to = &fixer->places[change.owner];
    harm = harm << 1 | is_bridge(fixer, change.point, loser);
    harm = harm << 1 | point_equal(change.point, from->center);
    harm = harm << 1 | !kinds_alike(from->kind, to->kind);
    harm = harm << 1 | (from->kind != to->kind);
    return harm << 32 | (uint64_t)(UINT32_MAX - fixer->pixels[loser]);
}

typedef struct {
    PixelChange change;
    uint64_t harm;
} BestChange;

static void consider(const CornerFixer *fixer, BestChange *best, PixelChange change) {
    uint64_t harm = harm_of(fixer, change);
    *best = harm < best->harm ? (BestChange){change, harm} : *best;
}

// Each pixel of the block has two neighbors in it, and two outside.
static BestChange choose(const CornerFixer *fixer, Point block, bool outward) {
    BestChange best = {.harm = UINT64_MAX};
    for (int i = 0; i < 8; i++) {
        Point at = {i & 1, i >> 1 & 1};
        Point step = i >> 2 ? (Point){0, 1 - 2 * at.y} : (Point){1 - 2 * at.x, 0};
        Point pixel = moved(fixer, block, at.x, at.y);
        Point outside = moved(fixer, pixel, -step.x, -step.y);
        if (!outward) {
            consider(fixer, &best,
                     (PixelChange){pixel,
                                   .owner = owner_at(fixer, moved(fixer, pixel, step.x, step.y))});
        } else if (fixer->pixels[owner_at(fixer, pixel)] == 1 &&
                   canvas_holds(fixer->map.canvas, outside)) {
            consider(fixer, &best, (PixelChange){outside, .owner = owner_at(fixer, pixel)});
        }
    }
    return best;
}

static void fix_corner(CornerFixer *fixer, Point block) {
    BestChange best = choose(fixer, block, false);
    // A location of one pixel has to be given a second before it can spare the first.
    if (best.harm == UINT64_MAX) {
        best = choose(fixer, block, true);
        if (best.harm == UINT64_MAX) {
            return;
        }
        PUSH(fixer->arena, fixer->blocks, block);
    }
    PixelChange change = best.change;
    fixer->pixels[owner_at(fixer, change.point)]--;
    fixer->pixels[change.owner]++;
    uint32_t index =
        table_add_number(&fixer->changed, point_number(change.point), fixer->changes.count);
    if (index == fixer->changes.count) {
        PUSH(fixer->arena, fixer->changes, change);
    }
    change.turns = fixer->changes.items[index].turns + 1;
    fixer->changes.items[index] = change;
    for (int i = 0; i < 4; i++) {
        Point near = moved(fixer, change.point, -(i % 2), -(i / 2));
        if (is_corner(fixer, near, NULL)) {
            PUSH(fixer->arena, fixer->blocks, near);
        }
    }
}

static RunMap apply_changes(const CornerFixer *fixer) {
    uint32_t count = fixer->changes.count;
    uint64_t *positions = NEW(fixer->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = point_number(fixer->changes.items[i].point);
    }
    const uint32_t *order = sort_by_key(fixer->arena, positions, count);
    RunMap stamp = runmap_begin_like(fixer->arena, &fixer->map, count);
    for (uint32_t i = 0; stamp.bottom < fixer->map.bottom; runmap_end_row(&stamp)) {
        for (; i < count && fixer->changes.items[order[i]].point.y == stamp.bottom; i++) {
            PixelChange change = fixer->changes.items[order[i]];
            runmap_add(fixer->arena, &stamp, change.point.x, change.point.x + 1, change.owner);
        }
    }
    return runmap_stamp(fixer->arena, &fixer->map, &stamp);
}

CornerFixes corners_fix(Arena *arena, const Atlas *atlas) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    CornerFixer fixer = {arena, atlas->places[LEVEL_LOCATION], atlas->owners,
                         NEW(arena, int64_t, count), .changed.arena = arena};
    fixer.map.canvas.wrap = true;
    for (uint32_t i = 0; i < count; i++) {
        fixer.pixels[i] = fixer.places[i].pixels;
    }
    find_corners(&fixer);
    CornerFixes fixes = {.corners = fixer.blocks.count};
    for (uint32_t i = 0; i < fixer.blocks.count; i++) { // a fix may add more
        Point block = fixer.blocks.items[i];
        if (is_corner(&fixer, block, NULL)) {
            fix_corner(&fixer, block);
        }
    }
    FOR_EACH (change, fixer.changes) {
        fixes.changed_pixels += change->owner != runmap_at(&fixer.map, change->point);
    }
    fixes.owners = fixer.map = apply_changes(&fixer);
    fixer.blocks.count = 0;
    find_corners(&fixer);
    fixes.left = fixer.blocks;
    return fixes;
}
