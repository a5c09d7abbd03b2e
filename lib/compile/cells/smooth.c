// Takes the spikes, threads and one-pixel necks off cells.
#include "compile/cells/steps.h"

#include "base/table.h"

typedef VEC(Run) Stretches;

// The stretches, two pixels wide or more, where row `y` has the same cells as the one below it.
static void find_blocks(Arena *arena, const RunMap *cells, int32_t y, Stretches *blocks) {
    blocks->count = 0;
    if (y + 1 >= cells->bottom) {
        return;
    }
    const Run *upper = cells->runs.items + runmap_row(cells, y);
    const Run *lower = cells->runs.items + runmap_row(cells, y + 1);
    const Run *upper_end = lower;
    const Run *lower_end = cells->runs.items + runmap_row(cells, y + 2);
    while (upper < upper_end && lower < lower_end) {
        Run both = {MAX(upper->x0, lower->x0), MIN(upper->x1, lower->x1), 0};
        if (upper->value == lower->value && both.x1 - both.x0 >= 2) {
            PUSH(arena, *blocks, both);
        }
        int32_t lead = upper->x1 - lower->x1;
        upper += lead <= 0;
        lower += lead >= 0;
    }
}

// The first column from `x` on that `blocks` do not cover. `*next` only moves east.
static int32_t skip_blocks(const Stretches *blocks, uint32_t *next, int32_t x) {
    for (; *next < blocks->count && blocks->items[*next].x0 <= x; ++*next) {
        x = MAX(x, blocks->items[*next].x1);
    }
    return x;
}

typedef struct {
    Point point;
    uint32_t cell;
    bool may_move;
} ThinPixel;

typedef struct {
    const RunMap *cells;
    VEC(ThinPixel) thins; // in reading order
    Table moved;          // from pixels to indexes of those
} Smoother;

static void find_thins(Arena *arena, Smoother *smoother, const Table *sites) {
    const RunMap *cells = smoother->cells;
    Stretches blocks[2] = {0};
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        find_blocks(arena, cells, y, &blocks[y % 2]);
        uint32_t next[2] = {0};
        int32_t x = 0;
        FOR_RUNS (run, cells, y) {
            for (x = MAX(x, run->x0); x < run->x1;) {
                int32_t past = skip_blocks(&blocks[1], &next[1], skip_blocks(blocks, next, x));
                if (past == x && table_get_number(sites, point_number((Point){x, y})) == NONE) {
                    PUSH(arena, smoother->thins, (ThinPixel){{x, y}, run->value, true});
                }
                x = MAX(past, x + 1);
            }
        }
    }
}

static uint32_t cell_at(const Smoother *smoother, int32_t x, int32_t y) {
    Point point = {canvas_column(smoother->cells->canvas, x), y};
    uint32_t thin = table_get_number(&smoother->moved, point_number(point));
    return thin == NONE ? runmap_at(smoother->cells, point) : smoother->thins.items[thin].cell;
}

// The cell that has three pixels of a block with it: its own by preference, or NONE.
static uint32_t cell_around(const Smoother *smoother, ThinPixel *thin) {
    Point at = thin->point;
    const uint32_t beside[] = {cell_at(smoother, at.x - 1, at.y),
                               cell_at(smoother, at.x + 1, at.y)};
    thin->may_move = MIN(beside[0], beside[1]) != NONE;
    uint32_t found = NONE;
    for (int32_t dy = -1; thin->may_move && dy <= 1; dy += 2) {
        uint32_t cell = cell_at(smoother, at.x, at.y + dy);
        for (int32_t side = 0; cell != NONE && found != thin->cell && side < 2; side++) {
            if (beside[side] == cell && cell_at(smoother, at.x + 2 * side - 1, at.y + dy) == cell) {
                found = cell;
            }
        }
    }
    return found;
}

static void try_move(Smoother *smoother, uint32_t index) {
    ThinPixel *thin = &smoother->thins.items[index];
    uint32_t cell = thin->may_move ? cell_around(smoother, thin) : NONE;
    thin->may_move &= cell == NONE;
    if (cell != NONE && cell != thin->cell) {
        thin->cell = cell;
        table_add_number(&smoother->moved, point_number(thin->point), index);
    }
}

bool smooth_cells(Arena *arena, RunMap *cells, const Site *sites, uint32_t count) {
    Table fixed = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        table_add_number(&fixed, point_number(sites[i].point), i);
    }
    Smoother smoother = {cells, .moved = {.arena = arena}};
    find_thins(arena, &smoother, &fixed);
    // There and back, since a thread unravels from its tip.
    uint32_t thins = smoother.thins.count;
    for (uint32_t i = 0; i < 2 * thins; i++) {
        try_move(&smoother, i < thins ? i : 2 * thins - 1 - i);
    }
    if (!smoother.moved.count) {
        return false;
    }
    RunMap moves = runmap_begin_like(arena, cells, thins);
    for (const ThinPixel *thin = smoother.thins.items; thin < smoother.thins.items + thins;
         thin++) {
        while (moves.bottom < thin->point.y) {
            runmap_end_row(&moves);
        }
        runmap_add(arena, &moves, thin->point.x, thin->point.x + 1, thin->cell);
    }
    runmap_end_row(&moves);
    *cells = runmap_stamp(arena, cells, &moves);
    return true;
}
