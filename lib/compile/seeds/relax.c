// Lloyd's method: moving seeds to the middle of their cells evens out sizes and shapes.
#include "compile/seeds/steps.h"

// Going past the middle does the work of twice as many passes.
enum { OVERSHOOT_PERCENT = 185 };

// Each pass costs a drawing of the piece, and fully relaxed cells would be a honeycomb.
enum { WEIGHTED_PASSES = 3 };

// The pixels wanted between a center and its border: enough to outlast a retouched coast.
enum { MOST_MARGIN = 4 };

// How far a seed may leave its town, in percent of the cell's width. The border is at about 50.
enum { TOWN_REACH_PERCENT = 30 };

typedef struct {
    int64_t weight, east, south; // sums over the cell's pixels, measured from its seed
    int64_t pixels;
    Point middle; // it may lie outside the cell
    int32_t margin;
    bool is_movable;
    Point best;
    int64_t penalty;
} CellMoments;

static bool is_movable(const Seed *seed) {
    return !seed->record && !seed->kept_pixels && !(seed->entry && seed->entry->pin);
}

// A seed stays near the town that it was planted for, so that the town lies well inside its cell.
static Point kept_near(Canvas canvas, Point town, Point middle, int64_t pixels) {
    int64_t reach = floor_sqrt(pixels) * TOWN_REACH_PERCENT / 100;
    int64_t distance = floor_sqrt(canvas_distance2(canvas, town, middle));
    if (distance <= reach) {
        return middle;
    }
    int64_t dx = round_div(canvas_dx(canvas, town.x, middle.x) * reach, distance);
    return (Point){canvas_column(canvas, town.x + (int32_t)dx),
                   town.y + (int32_t)round_div((middle.y - town.y) * reach, distance)};
}

// Adds the columns x0 to x1 - 1, counted from the start of a run.
// Seeds settle at the square root of the weight that pulls them, so it is squared here.
static inline void add_columns(int64_t grey, int64_t x0, int64_t x1, int64_t *weight,
                               int64_t *twice_east) {
    int64_t sum = grey * grey * (x1 - x0);
    *weight += sum;
    *twice_east += sum * (x0 + x1 - 1);
}

static void add_run(CellMoments *cell, const Weights *weights, Run run, int32_t y, Point offset) {
    int64_t weight = 0;
    int64_t twice_east = 0;
    int32_t x = 0;
    int64_t grey = 1;
    if (weights->density.rows) {
        const uint8_t *row = weights->density.rows[y];
        const WeightStep *step = &weights->steps[weights->step_at[run.x0]];
        const WeightStep *last = &weights->steps[weights->step_at[run.x1 - 1]];
        for (; step < last; step++) {
            add_columns(row[step->column], x, step[1].x0 - run.x0, &weight, &twice_east);
            x = step[1].x0 - run.x0;
        }
        grey = row[last->column];
    }
    add_columns(grey, x, run.x1 - run.x0, &weight, &twice_east);
    cell->pixels += run.x1 - run.x0;
    cell->weight += weight;
    cell->east += twice_east / 2 + weight * offset.x;
    cell->south += weight * offset.y;
}

static CellMoments *find_middles(Arena *arena, const SeededPiece *seeded, const RunMap *map,
                                 const Weights *weights, int64_t percent) {
    CellMoments *cells = NEW(arena, CellMoments, seeded->seeds.count);
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        cells[i].is_movable = is_movable(&seeded->seeds.items[i]);
        cells[i].best = seeded->seeds.items[i].center;
    }
    FOR_ALL_RUNS (run, y, map) {
        if (run->value != NONE && cells[run->value].is_movable) {
            Point seed = cells[run->value].best;
            int32_t half = (run->x1 - run->x0) / 2;
            Point offset = {canvas_dx(map->canvas, seed.x, run->x0 + half) - half, y - seed.y};
            add_run(&cells[run->value], weights, *run, y, offset);
        }
    }
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        CellMoments *cell = &cells[i];
        Point seed = cell->best;
        cell->penalty = cell->is_movable ? INT64_MAX : 0;
        if (cell->weight) {
            cell->middle.x = canvas_column(
                map->canvas, seed.x + (int32_t)round_div(cell->east * percent, 100 * cell->weight));
            cell->middle.y = seed.y + (int32_t)round_div(cell->south * percent, 100 * cell->weight);
        }
        const PlacedEntry *town = seeded->seeds.items[i].entry;
        if (cell->weight && town && seeded->seeds.count > 1) {
            cell->middle = kept_near(map->canvas, town->point, cell->middle, cell->pixels);
        }
    }
    return cells;
}

// How many pixels of the cell, up to `most`, lie on every side of a pixel of it.
static int32_t margin_at(const RunMap *map, Point point, uint32_t cell, int32_t most) {
    for (int32_t dy = -most; dy <= most; dy++) {
        uint32_t index = runmap_find(map, (Point){point.x, point.y + dy});
        int32_t across = -1;
        if (index != NONE && map->runs.items[index].value == cell) {
            Run run = map->runs.items[index];
            across = MIN(point.x - run.x0, run.x1 - 1 - point.x);
        }
        most = MIN(most, MAX(across, MAX(dy, -dy) - 1));
    }
    return most;
}

static void consider(const RunMap *map, CellMoments *cell, uint32_t index, Point point) {
    int64_t penalty = canvas_distance2(map->canvas, point, cell->middle);
    if (penalty < cell->penalty && cell->margin) {
        int32_t lacking = cell->margin - margin_at(map, point, index, cell->margin);
        penalty += lacking * cell->pixels / (4 * cell->margin);
    }
    if (penalty < cell->penalty) {
        cell->penalty = penalty;
        cell->best = point;
    }
}

static void consider_all_runs(const RunMap *map, CellMoments *cells) {
    FOR_ALL_RUNS (run, y, map) {
        if (run->value != NONE && cells[run->value].penalty) {
            CellMoments *cell = &cells[run->value];
            int32_t inset = MIN(cell->margin, (run->x1 - run->x0 - 1) / 2);
            int32_t x = run->x0 + canvas_dx(map->canvas, run->x0, cell->middle.x);
            x = MIN(MAX(x, run->x0 + inset), run->x1 - 1 - inset);
            consider(map, cell, run->value, (Point){x, y});
        }
    }
}

static void move_to_middles(Arena *arena, SeededPiece *seeded, bool last) {
    CellLayout layout = seeded_layout(arena, seeded);
    RunMap map = cells_sketch(arena, &layout);
    CellMoments *cells =
        find_middles(arena, seeded, &map, last ? &(Weights){0} : &seeded->piece->weights,
                     last ? 100 : OVERSHOOT_PERCENT);
    bool is_any_amiss = false;
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        CellMoments *cell = &cells[i];
        cell->margin = last ? (int32_t)MIN(floor_sqrt(cell->pixels) / 4 + 1, MOST_MARGIN) : 0;
        if (cell->is_movable && runmap_at(&map, cell->middle) == i) {
            consider(&map, cell, i, cell->middle);
        }
        is_any_amiss |= cell->penalty > 0;
    }
    if (is_any_amiss) {
        consider_all_runs(&map, cells);
    }
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        seeded->seeds.items[i].center = cells[i].best;
    }
}

void relax_new_seeds(Arena *scratch, SeededPiece *seeded) {
    if (seeded->seeds.count == 1) {
        move_to_middles(scratch, seeded, true);
        return;
    }
    Arena *arena = arena_child(scratch);
    for (int pass = 0; pass <= WEIGHTED_PASSES; pass++) {
        move_to_middles(arena, seeded, pass == WEIGHTED_PASSES);
        arena_reset(arena);
    }
    arena_destroy(arena);
}

Point middle_of(Arena *scratch, const Piece *piece, const BorderStyle *style) {
    // It ends in the middle wherever it starts.
    Seed seed = {.center = piece_inner_pixel(piece)};
    relax_new_seeds(scratch, &(SeededPiece){piece, style, .seeds = {&seed, 1, 1}});
    return seed.center;
}
