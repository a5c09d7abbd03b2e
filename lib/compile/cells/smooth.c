// Takes the spikes, threads and one-pixel necks off cells.
#include "compile/cells/steps.h"

#include "base/table.h"

// Sets `blocks` to the stretches, two pixels wide or more, where row `y` has the same cells as the
// one below it, and ends them with one that lies past every row.
static void find_blocks(const RunMap *cells, int32_t y, Run *blocks) {
    if (y >= cells->top && y + 1 < cells->bottom) {
        const Run *upper = cells->runs.items + runmap_row(cells, y);
        const Run *lower = cells->runs.items + runmap_row(cells, y + 1);
        const Run *upper_end = lower;
        const Run *lower_end = cells->runs.items + runmap_row(cells, y + 2);
        while (upper < upper_end && lower < lower_end) {
            Run a = *upper;
            Run b = *lower;
            Run both = *blocks = (Run){MAX(a.x0, b.x0), MIN(a.x1, b.x1), 0};
            blocks += (a.value == b.value) & (both.x1 - both.x0 >= 2);
            upper += a.x1 <= b.x1;
            lower += a.x1 >= b.x1;
        }
    }
    *blocks = (Run){INT32_MAX, INT32_MAX, 0};
}

typedef struct {
    Point point;
    uint32_t cell;
    bool may_move;
} ThinPixel;

typedef struct {
    const RunMap *cells;
    Table sites;          // their pixels
    VEC(ThinPixel) thins; // in reading order
    Table moved;          // from pixels to indexes of those
} Smoother;

// Adds the pixels of a box of one row, as far as the runs from `run` to `end` have them.
static void add_thins(Arena *arena, Smoother *smoother, const Run *run, const Run *end, Box row) {
    for (; run < end && run->x0 < row.x1; run++) {
        for (Point at = {MAX(run->x0, row.x0), row.y0}; at.x < MIN(run->x1, row.x1); at.x++) {
            if (table_get_number(&smoother->sites, point_number(at)) == NONE) {
                PUSH(arena, smoother->thins, (ThinPixel){at, run->value, true});
            }
        }
    }
}

// They lie in the gaps that the blocks above and below their row leave.
static void find_thins(Arena *arena, Smoother *smoother) {
    const RunMap *cells = smoother->cells;
    uint32_t most = 0;
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        most = MAX(most, runmap_row(cells, y + 1) - runmap_row(cells, y));
    }
    Run *blocks[2] = {NEW_RAW(arena, Run, 2 * (size_t)most + 1),
                      NEW_RAW(arena, Run, 2 * (size_t)most + 1)};
    find_blocks(cells, cells->top - 1, blocks[(cells->top + 1) % 2]);
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        find_blocks(cells, y, blocks[y % 2]);
        const Run *run = cells->runs.items + runmap_row(cells, y);
        const Run *end = cells->runs.items + runmap_row(cells, y + 1);
        const Run *one = blocks[0];
        const Run *other = blocks[1];
        for (int32_t x = 0; x < INT32_MAX;) {
            int32_t start = MIN(one->x0, other->x0);
            if (start > x) {
                while (run < end && run->x1 <= x) {
                    run++;
                }
                add_thins(arena, smoother, run, end, (Box){x, y, start, y + 1});
            }
            bool is_first = one->x0 == start;
            int32_t past = (is_first ? one : other)->x1;
            x = MAX(x, past);
            one += is_first;
            other += !is_first;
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
    Smoother smoother = {cells, table_with_room(arena, count), .moved = {.arena = arena}};
    for (uint32_t i = 0; i < count; i++) {
        table_add_number(&smoother.sites, point_number(sites[i].point), i);
    }
    find_thins(arena, &smoother);
    // There and back, since a thread unravels from its tip.
    uint32_t thins = smoother.thins.count;
    for (uint32_t i = 0; i < (smoother.moved.count ? 2 * thins : thins); i++) {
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
