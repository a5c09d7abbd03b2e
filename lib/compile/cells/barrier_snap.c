// Moves borders onto barriers. What a river or a ridge cuts off from a cell goes to the neighbors
// on that side of it.
#include "compile/cells/steps.h"

#include "compile/cells/barriers.h"
#include "compile/cells/fragments.h"

// A joined part of a cell, between barriers. Its borders are counted in pixel sides.
typedef struct {
    int64_t pixels, open, barred;
    int64_t strength; // summed along the barred border
} CellPart;

typedef struct {
    RunMap map; // of cells and barriers
    const uint32_t *part_of;
    CellPart *parts; // by the part's first run
} SplitCells;

static void note_side(const SplitCells *split, uint32_t run, uint32_t other, int32_t sides) {
    CellPart *part = &split->parts[split->part_of[run]];
    uint32_t value = split->map.runs.items[other].value;
    if (is_barrier(value)) {
        part->barred += sides;
        part->strength += sides * (int64_t)(value - BARRIER(0));
    } else {
        part->open += sides;
    }
}

static void note_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    const SplitCells *split = context;
    if (split->part_of[a] != split->part_of[b]) {
        note_side(split, a, b, sides);
        note_side(split, b, a, sides);
    }
}

// The part that holds the center or, if that lies on a barrier, the largest beside it. Else NONE.
static uint32_t home_part(const SplitCells *split, Point center, uint32_t cell) {
    uint32_t run = runmap_find(&split->map, center);
    if (split->map.runs.items[run].value == cell) {
        return split->part_of[run];
    }
    uint32_t home = NONE;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        run = runmap_find(&split->map, canvas_beside(split->map.canvas, center, side));
        if (run != NONE && split->map.runs.items[run].value == cell &&
            (home == NONE ||
             split->parts[split->part_of[run]].pixels > split->parts[home].pixels)) {
            home = split->part_of[run];
        }
    }
    return home;
}

// A strip between a river and the piece's edge stays, since it would hang on a neighbor like a
// thread. A cell gives up a third of its ground to a brook, and two thirds to the largest river.
static bool is_given_up(const CellPart *part, int64_t cell_pixels) {
    int64_t strength = part->barred ? part->strength / part->barred : WALL;
    if (strength == WALL) {
        return part->open > 0;
    }
    return 3 * part->open >= part->barred &&
           3 * WALL * part->pixels <= (WALL + strength) * cell_pixels;
}

// False if no barrier crosses the cells.
static bool split_cells(Arena *arena, const RunMap *cells, const RunMap *barriers,
                        const Point *centers, uint32_t count, RunMap *map) {
    *map = runmap_stamp(arena, cells, barriers);
    Run *runs = map->runs.items;
    bool crossed = false;
    for (uint32_t i = 0; i < map->runs.count; i++) {
        crossed |= is_barrier(runs[i].value);
    }
    if (!crossed) {
        return false;
    }
    SplitCells split = {*map, runmap_parts(arena, map), NEW(arena, CellPart, map->runs.count)};
    runmap_touches(map, note_touch, &split);
    int64_t *pixels = NEW(arena, int64_t, count);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        if (runs[i].value < count) {
            split.parts[split.part_of[i]].pixels += runs[i].x1 - runs[i].x0;
            pixels[runs[i].value] += runs[i].x1 - runs[i].x0;
        }
    }
    uint32_t *home = NEW_RAW(arena, uint32_t, count);
    for (uint32_t cell = 0; cell < count; cell++) {
        home[cell] = home_part(&split, centers[cell], cell);
    }
    for (uint32_t i = 0; i < map->runs.count; i++) {
        uint32_t cell = runs[i].value;
        if (cell < count && home[cell] != NONE && home[cell] != split.part_of[i] &&
            is_given_up(&split.parts[split.part_of[i]], pixels[cell])) {
            runs[i].value = NONE;
        }
    }
    return true;
}

RunMap barrier_clear(Arena *arena, const RunMap *cells, const RunMap *barriers,
                     const Point *centers, uint32_t count) {
    RunMap map;
    split_cells(arena, cells, barriers, centers, count, &map);
    FOR_EACH (run, map.runs) {
        run->value = run->value < count ? run->value : NONE;
    }
    return map;
}

static RunMap runs_where(Arena *arena, const RunMap *map, bool (*keep)(uint32_t value)) {
    RunMap kept = runmap_begin_like(arena, map, map->runs.count);
    for (int32_t y = map->top; y < map->bottom; y++, runmap_end_row(&kept)) {
        FOR_RUNS (run, map, y) {
            if (keep(run->value)) {
                kept.runs.items[kept.runs.count++] = *run;
            }
        }
    }
    return kept;
}

static bool is_ground(uint32_t value) {
    return !is_barrier(value);
}

static bool is_owned(uint32_t value) {
    return value != NONE;
}

// A barrier's pixel stays with its cell while that is on one of its sides.
static uint32_t owner_of_barrier(const RunMap *parts, Point point, uint32_t former) {
    uint32_t owner = NONE;
    for (size_t side = 0; side < PIXEL_SIDES && owner != former; side++) {
        uint32_t cell = runmap_at(parts, canvas_beside(parts->canvas, point, side));
        owner = owner == NONE || cell == former ? cell : owner;
    }
    return owner;
}

RunMap barrier_snap(Arena *arena, const RunMap *cells, const RunMap *barriers, const Point *centers,
                    uint32_t count) {
    RunMap map;
    if (!split_cells(arena, cells, barriers, centers, count, &map)) {
        return *cells;
    }
    RunMap parts = runs_where(arena, &map, is_ground);
    parts = fragments_flood(arena, arena, &parts, centers);
    parts = runs_where(arena, &parts, is_owned);
    RunMap lines = runs_where(arena, &map, is_barrier);
    RunMap owned = runmap_begin_like(arena, &map, lines.runs.count);
    for (int32_t y = map.top; y < map.bottom; y++, runmap_end_row(&owned)) {
        FOR_RUNS (run, &lines, y) {
            for (Point at = {run->x0, y}; at.x < run->x1; at.x++) {
                uint32_t former = runmap_at(cells, at);
                bool is_center = point_equal(at, centers[former]);
                runmap_add(arena, &owned, at.x, at.x + 1,
                           is_center ? former : owner_of_barrier(&parts, at, former));
            }
        }
    }
    RunMap whole = runmap_stamp(arena, cells, &parts);
    return runmap_stamp(arena, &whole, &owned);
}
