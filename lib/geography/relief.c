// The terrain and the height of every place.
#include "geography/steps.h"

typedef struct {
    uint32_t terrain, pixels, next;
} TerrainShare;

// For each place of a level, a list of its terrains.
typedef struct {
    Arena *arena;
    uint32_t *first;
    VEC(TerrainShare) shares;
} TerrainCounts;

static void add_share(TerrainCounts *tally, uint32_t place, uint32_t terrain, uint32_t pixels) {
    for (uint32_t i = tally->first[place]; i < tally->shares.count;
         i = tally->shares.items[i].next) {
        if (tally->shares.items[i].terrain == terrain) {
            tally->shares.items[i].pixels += pixels;
            return;
        }
    }
    PUSH(tally->arena, tally->shares, (TerrainShare){terrain, pixels, tally->first[place]});
    tally->first[place] = tally->shares.count - 1;
}

// Both maps are full, so their runs keep in step from row to row.
static TerrainCounts tally_locations(Arena *arena, const Atlas *atlas, const RunMap *terrain) {
    TerrainCounts tally = {arena, .first = arena_nones(arena, atlas->counts[LEVEL_LOCATION])};
    const Run *owner = atlas->owners.runs.items;
    for (const Run *cover = terrain->runs.items;
         owner < atlas->owners.runs.items + atlas->owners.runs.count;) {
        int32_t end = MIN(owner->x1, cover->x1);
        if (cover->value != NONE) {
            add_share(&tally, owner->value, cover->value,
                      (uint32_t)(end - MAX(owner->x0, cover->x0)));
        }
        owner += owner->x1 == end;
        cover += cover->x1 == end;
    }
    return tally;
}

void relief_find_terrain(Arena *scratch, const Atlas *atlas, const RunMap *terrain,
                         PlaceFacts *const *facts) {
    TerrainCounts tally = tally_locations(scratch, atlas, terrain);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        uint32_t parents = level + 1 < LEVEL_COUNT ? atlas->counts[level + 1] : 0;
        TerrainCounts above = {scratch, .first = arena_nones(scratch, parents)};
        for (uint32_t place = 0; place < atlas->counts[level]; place++) {
            TerrainShare most = {.terrain = NONE};
            for (uint32_t i = tally.first[place]; i < tally.shares.count;) {
                TerrainShare share = tally.shares.items[i];
                if (share.pixels > most.pixels ||
                    (share.pixels == most.pixels && share.terrain < most.terrain)) {
                    most = share;
                }
                if (parents) {
                    add_share(&above, atlas->places[level][place].parent, share.terrain,
                              share.pixels);
                }
                i = share.next;
            }
            facts[level][place].terrain = most.terrain;
        }
        tally = above;
    }
}

// A stretched picture repeats its rows, and their running sums are then used again.
static int64_t *sum_samples(Arena *arena, const Atlas *atlas, const SampleGrid *grid) {
    const RunMap *owners = &atlas->owners;
    int64_t *sums = NEW(arena, int64_t, atlas->counts[LEVEL_LOCATION]);
    uint32_t *before = NEW(arena, uint32_t, (size_t)owners->canvas.width + 1);
    for (int32_t y = 0, width = owners->canvas.width; y < owners->canvas.height; y++) {
        if (y == 0 || axis_sample(&grid->rows, y) != axis_sample(&grid->rows, y - 1)) {
            const uint16_t *row = sample_row(grid, axis_sample(&grid->rows, y));
            uint32_t sum = 0;
            for (int32_t x = 0; x < width; x++) {
                sum += row[axis_sample(&grid->columns, x)];
                before[x + 1] = sum;
            }
        }
        FOR_RUNS (run, owners, y) {
            sums[run->value] += before[run->x1] - before[run->x0];
        }
    }
    return sums;
}

// The sum is divided first, since its product with the step may be too large.
static int32_t mean_height(const Elevation *elevation, int64_t sum, int64_t pixels) {
    Fixed height = sum / pixels * elevation->step + sum % pixels * elevation->step / pixels;
    return elevation->base + (int32_t)round_div(height, FIXED_ONE);
}

void relief_find_elevation(Arena *scratch, const Atlas *atlas, const Elevation *elevation,
                           PlaceFacts *const *facts) {
    int64_t *sums = sum_samples(scratch, atlas, &elevation->grid);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        uint32_t parents = level + 1 < LEVEL_COUNT ? atlas->counts[level + 1] : 0;
        int64_t *above = NEW(scratch, int64_t, parents);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            facts[level][i].elevation = mean_height(elevation, sums[i], MAX(place->pixels, 1));
            if (parents) {
                above[place->parent] += sums[i];
            }
        }
        sums = above;
    }
}
