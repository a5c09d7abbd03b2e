#include "compile/smooth.h"

#include "base/table.h"

typedef VEC(Run) Spans;

// The stretches, two pixels wide or more, where row `y` has the same cells as the one below it.
static void find_blocks(Arena *arena, const RunMap *cells, int32_t y, Spans *blocks) {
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
static int32_t skip_blocks(const Spans *blocks, uint32_t *next, int32_t x) {
    for (; *next < blocks->count && blocks->items[*next].x0 <= x; ++*next) {
        x = MAX(x, blocks->items[*next].x1);
    }
    return x;
}

// The cell that has three pixels of a block with `point`, or NONE.
static uint32_t cell_around(const RunMap *cells, Point point, uint32_t own) {
    uint32_t found = NONE;
    for (int32_t dx = -1; dx <= 1; dx += 2) {
        int32_t x = canvas_column(cells->canvas, point.x + dx);
        uint32_t cell = runmap_at(cells, (Point){x, point.y});
        for (int32_t dy = -1; cell != NONE && dy <= 1; dy += 2) {
            if (runmap_at(cells, (Point){x, point.y + dy}) == cell &&
                runmap_at(cells, (Point){point.x, point.y + dy}) == cell) {
                found = found == own ? own : cell; // across the seam, it has a block after all
            }
        }
    }
    return found == own ? NONE : found;
}

bool smooth_cells(Arena *arena, RunMap *cells, const Site *sites, uint32_t count) {
    Table fixed = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        table_add_number(&fixed, point_number(sites[i].point), i);
    }
    RunMap moves = runmap_begin(arena, cells->canvas, cells->top, cells->bottom - cells->top, 0);
    Spans blocks[2] = {0};
    for (int32_t y = cells->top; y < cells->bottom; y++, runmap_end_row(&moves)) {
        find_blocks(arena, cells, y, &blocks[y % 2]);
        uint32_t next[2] = {0};
        int32_t x = 0;
        for (uint32_t i = runmap_row(cells, y); i < runmap_row(cells, y + 1); i++) {
            Run run = cells->runs.items[i];
            for (x = MAX(x, run.x0); x < run.x1;) {
                int32_t past = skip_blocks(&blocks[1], &next[1], skip_blocks(blocks, next, x));
                if (past > x) {
                    x = past;
                    continue;
                }
                uint32_t cell = cell_around(cells, (Point){x, y}, run.value);
                if (cell != NONE && table_get_number(&fixed, point_number((Point){x, y})) == NONE) {
                    runmap_add(arena, &moves, x, x + 1, cell);
                }
                x++;
            }
        }
    }
    if (moves.runs.count) {
        *cells = runmap_stamp(arena, cells, &moves);
    }
    return moves.runs.count > 0;
}
