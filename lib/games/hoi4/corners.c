#include "games/hoi4/corners.h"

#include "games/hoi4/retouch.h"

// One fix can undo another. Any bound on how often a pixel changes brings that to an end, and each
// change already counts against the next.
enum { MOST_TURNS = 7 };

static bool all_differ(const uint32_t owners[4]) {
    return owners[0] != owners[1] && owners[0] != owners[2] && owners[0] != owners[3] &&
           owners[1] != owners[2] && owners[1] != owners[3] && owners[2] != owners[3];
}

// Four places meet only where a run ends in both rows at once.
PixelList corners_find(Arena *arena, RunMap map) {
    PixelList blocks = {0};
    const Run *runs = map.runs.items;
    for (int32_t y = 0; y + 1 < map.bottom; y++) {
        uint32_t upper = runmap_row(&map, y);
        uint32_t lower = runmap_row(&map, y + 1);
        while (upper < runmap_row(&map, y + 1)) {
            Run above = runs[upper];
            Run below = runs[lower];
            upper += above.x1 <= below.x1;
            lower += below.x1 <= above.x1;
            bool is_seam = above.x1 == map.canvas.width;
            if (above.x1 == below.x1 &&
                all_differ((uint32_t[]){above.value, below.value,
                                        runs[is_seam ? runmap_row(&map, y) : upper].value,
                                        runs[is_seam ? runmap_row(&map, y + 1) : lower].value})) {
                PUSH(arena, blocks, (Point){above.x1 - 1, y});
            }
        }
    }
    return blocks;
}

PixelList lone_pixels_find(Arena *arena, RunMap map) {
    PixelList pixels = {0};
    map.canvas.wrap = true;
    FOR_ALL_RUNS (run, y, &map) {
        Point point = {run->x0, y};
        bool is_lone = run->x1 - run->x0 == 1;
        for (size_t side = 0; is_lone && side < PIXEL_SIDES; side++) {
            is_lone = runmap_at(&map, canvas_beside(map.canvas, point, side)) != run->value;
        }
        if (is_lone) {
            PUSH(arena, pixels, point);
        }
    }
    return pixels;
}

typedef struct {
    Arena *arena;
    MendInputs inputs;
    Table spared_blocks, spared_pixels;
    Retouch retouch;
    PixelList blocks; // to look at
} CornerFixer;

static uint32_t owner_at(const CornerFixer *fixer, Point point) {
    return retouch_at(&fixer->retouch, point).owner;
}

static Point moved(const CornerFixer *fixer, Point point, int32_t dx, int32_t dy) {
    return retouch_moved(&fixer->retouch, point, dx, dy);
}

// Whether the block is a corner that is to go: after `trial`, unless that is NULL.
static bool is_corner(const CornerFixer *fixer, Point block, const PixelChange *trial) {
    uint32_t owners[4];
    for (int i = 0; i < 4; i++) {
        Point point = moved(fixer, block, i % 2, i / 2);
        owners[i] =
            trial && point_equal(point, trial->point) ? trial->owner : owner_at(fixer, point);
    }
    return all_differ(owners) &&
           table_get_number(&fixer->spared_blocks, point_number(block)) == NONE;
}

// Lower is better. Each part outweighs all that follow it, and the larger place gives.
static uint64_t cost_of(const CornerFixer *fixer, PixelChange change, uint32_t harm) {
    PixelChange now = retouch_at(&fixer->retouch, change.point);
    int64_t pixels = fixer->retouch.pixels[now.owner];
    if (pixels == 1 || now.turns == MOST_TURNS) {
        return UINT64_MAX;
    }
    uint64_t further_work = now.turns;
    for (int i = 0; i < 4; i++) {
        further_work += is_corner(fixer, moved(fixer, change.point, -(i % 2), -(i / 2)), &change);
    }
    const bool *is_edited = fixer->inputs.is_edited;
    uint64_t cost = (harm & HARM_JOINS) != 0;
    cost = cost << 4 | further_work;
    cost = cost << 8 | harm;
    cost = cost << 2 | (is_edited ? 2U - is_edited[now.owner] - is_edited[change.owner] : 0);
    return cost << 32 | (uint64_t)(UINT32_MAX - pixels);
}

typedef struct {
    PixelChange change;
    uint64_t cost;
} BestChange;

// `barred` is the flags of Harm that rule a change out.
static void consider(const CornerFixer *fixer, BestChange *best, PixelChange change,
                     uint32_t barred) {
    if (change.owner == NONE || change.owner == owner_at(fixer, change.point)) {
        return;
    }
    uint32_t harm = retouch_harm(&fixer->retouch, change);
    uint64_t cost = harm & barred ? UINT64_MAX : cost_of(fixer, change, harm);
    *best = cost < best->cost ? (BestChange){change, cost} : *best;
}

static void make_change(CornerFixer *fixer, PixelChange change) {
    retouch_change(&fixer->retouch, change);
    for (int i = 0; i < 4; i++) {
        Point near = moved(fixer, change.point, -(i % 2), -(i / 2));
        if (is_corner(fixer, near, NULL)) {
            PUSH(fixer->arena, fixer->blocks, near);
        }
    }
}

// Each pixel of the block has two neighbors in it, and two outside.
static BestChange choose(const CornerFixer *fixer, Point block, bool outward) {
    BestChange best = {.cost = UINT64_MAX};
    for (int i = 0; i < 8; i++) {
        Point at = {i & 1, i >> 1 & 1};
        Point step = i >> 2 ? (Point){0, 1 - 2 * at.y} : (Point){1 - 2 * at.x, 0};
        Point pixel = moved(fixer, block, at.x, at.y);
        Point inside = moved(fixer, pixel, step.x, step.y);
        Point outside = moved(fixer, pixel, -step.x, -step.y);
        if (!outward) {
            consider(fixer, &best, (PixelChange){pixel, .owner = owner_at(fixer, inside)}, 0);
        } else if (fixer->retouch.pixels[owner_at(fixer, pixel)] == 1 &&
                   canvas_holds(fixer->retouch.map.canvas, outside)) {
            consider(fixer, &best, (PixelChange){outside, .owner = owner_at(fixer, pixel)}, 0);
        }
    }
    return best;
}

static void mend_corner(CornerFixer *fixer, Point block) {
    BestChange best = choose(fixer, block, false);
    // A location of one pixel has to be given a second before it can spare the first.
    if (best.cost == UINT64_MAX) {
        best = choose(fixer, block, true);
        if (best.cost == UINT64_MAX) {
            return;
        }
        PUSH(fixer->arena, fixer->blocks, block);
    }
    make_change(fixer, best.change);
}

// The game only logs these, so one stays rather than do much harm.
static bool mend_lone_pixel(CornerFixer *fixer, Point pixel) {
    uint32_t barred =
        HARM_JOINS | HARM_TOO_SMALL | (fixer->inputs.drops_islets ? 0 : HARM_MOVES_COAST);
    BestChange best = {.cost = UINT64_MAX};
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        uint32_t other = owner_at(fixer, canvas_beside(fixer->retouch.map.canvas, pixel, side));
        if (other == owner_at(fixer, pixel)) {
            return true; // the lone pixel beside it has joined it
        }
        consider(fixer, &best, (PixelChange){pixel, .owner = other}, barred);
    }
    if (best.cost != UINT64_MAX) {
        make_change(fixer, best.change);
    }
    return best.cost != UINT64_MAX;
}

static Table set_of(Arena *arena, PixelList pixels) {
    Table set = {.arena = arena};
    FOR_VALUES (pixel, pixels) {
        table_claim_number(&set, point_number(pixel));
    }
    return set;
}

static PixelList without(PixelList pixels, const Table *spared) {
    PixelList rest = {pixels.items, 0, pixels.capacity};
    FOR_VALUES (pixel, pixels) {
        if (table_get_number(spared, point_number(pixel)) == NONE) {
            rest.items[rest.count++] = pixel;
        }
    }
    return rest;
}

MendedMap corners_mend(Arena *arena, MendInputs inputs) {
    MendedMap mended = {.owners = inputs.atlas->owners};
    mended.owners.canvas.wrap = true;
    CornerFixer fixer = {arena, inputs, set_of(arena, corners_find(arena, inputs.spared)),
                         .spared_pixels = set_of(arena, lone_pixels_find(arena, inputs.spared))};
    fixer.blocks = without(corners_find(arena, mended.owners), &fixer.spared_blocks);
    PixelList lone = without(lone_pixels_find(arena, mended.owners), &fixer.spared_pixels);
    uint32_t corners = fixer.blocks.count;
    if (!corners && !lone.count) {
        return mended;
    }
    fixer.retouch = retouch_begin(arena, inputs.atlas, inputs.straits);
    FOR_VALUES (pixel, lone) {
        mended.lone_pixels += mend_lone_pixel(&fixer, pixel);
    }
    for (uint32_t i = 0; i < fixer.blocks.count; i++) { // a fix may add more
        Point block = fixer.blocks.items[i];
        if (is_corner(&fixer, block, NULL)) {
            mend_corner(&fixer, block);
        }
    }
    FOR_EACH (change, fixer.retouch.changes) {
        mended.changed_pixels += change->owner != runmap_at(&mended.owners, change->point);
    }
    mended.owners = retouch_finish(&fixer.retouch);
    PixelList left = without(corners_find(arena, mended.owners), &fixer.spared_blocks);
    mended.corners = corners - MIN(corners, left.count);
    return mended;
}
