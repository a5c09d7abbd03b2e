// Divides a sea into the band along its coasts and the open waters beyond. Each of these zones is
// drawn as a piece of its own, so coastal locations make a ring and the others touch no land.
#include "compile/seeds/steps.h"

#include "compile/cells/round_off.h"

enum { OPEN_WATER, COASTAL_WATER };

// A zone that is worth less than this, in percent of a location, is part of the zones around it.
static const int64_t LEAST_ZONES[] = {[OPEN_WATER] = 35, [COASTAL_WATER] = 50};

// Where a pixel lies between the middles of two blocks.
typedef struct {
    int32_t before, after;
    int32_t past; // the first, in half pixels
} BlockSpan;

static BlockSpan span_at(int32_t pixel, int32_t side, Canvas blocks) {
    int32_t after = (2 * pixel + 1 + side) / (2 * side);
    return (BlockSpan){MAX(canvas_column(blocks, after - 1), 0),
                       MIN(canvas_column(blocks, after), blocks.width - 1),
                       (2 * pixel + 1 + side) % (2 * side)};
}

static int64_t depth_on_column(const SeaBlocks *sea, BlockSpan down, int32_t column) {
    const uint8_t *depths = sea->depths + column;
    return depths[(size_t)down.before * (size_t)sea->columns] * (2 * sea->side - down.past) +
           depths[(size_t)down.after * (size_t)sea->columns] * down.past -
           (2 * BAND_EDGE - 1) * sea->side;
}

static void divide_run(Arena *arena, const SeaBlocks *sea, Run run, RunMap *zones) {
    BlockSpan down = span_at(zones->bottom, sea->side, (Canvas){.width = sea->rows});
    Canvas blocks = {sea->columns, sea->rows, zones->canvas.wrap};
    for (int32_t x = run.x0; x < run.x1;) {
        BlockSpan across = span_at(x, sea->side, blocks);
        int64_t west = depth_on_column(sea, down, across.before);
        int64_t east = depth_on_column(sea, down, across.after);
        bool is_even = (west >= 0) == (east >= 0);
        int32_t end = is_even ? MIN(x + (2 * sea->side - across.past + 1) / 2, run.x1) : x + 1;
        for (int32_t next = across.after + 1;
             is_even && end < run.x1 && next < sea->columns &&
             (depth_on_column(sea, down, next) >= 0) == (east >= 0);
             next++) {
            end = MIN(end + sea->side, run.x1);
        }
        bool is_coastal = west * (2 * sea->side - across.past) + east * across.past >= 0;
        runmap_add(arena, zones, x, end, is_coastal ? COASTAL_WATER : OPEN_WATER);
        x = end;
    }
}

// Gives the zones of one sort that are too small the other sort.
static void absorb_small(Arena *arena, const SeededPiece *seeded, uint32_t sort, RunMap *zones) {
    const uint32_t *parts = runmap_parts(arena, zones);
    int64_t *masses = NEW(arena, int64_t, zones->runs.count);
    FOR_ALL_RUNS (run, y, zones) {
        if (run->value == sort) {
            masses[parts[run - zones->runs.items]] += run_mass(&seeded->piece->weights, *run, y);
        }
    }
    int64_t least = seeded->piece->mass / seeded->add * LEAST_ZONES[sort] / 100;
    RunMap merged = runmap_begin_like(arena, zones, zones->runs.count);
    for (int32_t y = zones->top; y < zones->bottom; y++, runmap_end_row(&merged)) {
        FOR_RUNS (run, zones, y) {
            bool is_small = run->value == sort && masses[parts[run - zones->runs.items]] < least;
            runmap_add(arena, &merged, run->x0, run->x1, is_small ? !sort : run->value);
        }
    }
    *zones = merged;
}

static RunMap find_zones(Arena *arena, const SeededPiece *seeded) {
    const RunMap *shape = &seeded->piece->shape;
    const SeaBlocks *sea = seeded->piece->weights.blocks;
    RunMap zones = runmap_begin_like(arena, shape, 2 * shape->runs.count);
    for (int32_t y = shape->top; y < shape->bottom; y++, runmap_end_row(&zones)) {
        FOR_RUNS (run, shape, y) {
            divide_run(arena, sea, *run, &zones);
        }
    }
    // Where the border of a named sea runs along the band's edge, it cuts off a thin strip.
    round_off(arena, &zones, (Rounding){.radius = MIN(sea->band_width / 2 + 1, MOST_ROUNDING)});
    absorb_small(arena, seeded, OPEN_WATER, &zones);
    absorb_small(arena, seeded, COASTAL_WATER, &zones);
    return zones;
}

CellGroups sea_zones_cut(Arena *arena, const SeededPiece *seeded) {
    const SeaBlocks *sea = seeded->piece->weights.blocks;
    if (!sea || !sea->band_width || seeded->add < 2) {
        return (CellGroups){0};
    }
    SeededPiece zoned = {seeded->piece, seeded->style, .cells = find_zones(arena, seeded)};
    zoned.entries = seeded->entries;
    const uint32_t *parts = runmap_parts(arena, &zoned.cells);
    Run *runs = zoned.cells.runs.items;
    for (uint32_t i = 0; i < zoned.cells.runs.count; i++) {
        runs[i].value = parts[i] == i ? zoned.seeds.count : runs[parts[i]].value;
        if (parts[i] == i) {
            PUSH(arena, zoned.seeds, (Seed){0});
        }
    }
    if (zoned.seeds.count < 2 || zoned.seeds.count > seeded->add) {
        return (CellGroups){0};
    }
    seeded_measure(&zoned);
    CellGroups zones = cell_groups_cut(arena, &zoned, NULL);
    SeededList list = {0};
    for (uint32_t i = 0; i < zones.shapes.count; i++) {
        zones.items[i].seeds.count = 0;
        zones.items[i].add = 1;
        PUSH(arena, list, &zones.items[i]);
    }
    apportion_seeds(list, seeded->add);
    return zones;
}
