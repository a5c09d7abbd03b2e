// The further a pixel lies from its site, the longer the waves that shift it. So small and large
// cells look alike, and no cell's shape depends on a scale that an edit elsewhere could change.
#include "compile/cells/wander.h"

#include "compile/cells/wander_shift.h"

typedef struct {
    const Noise *noise;
    const Site *sites;
    RunMap straight; // of indexes of sites, over the whole box
    CellWindow window;
    int32_t filled; // the first row that has not been put in the window
    Shifter *shift;
    uint32_t *row; // of shifted cells
} Warp;

static void fill_window(Warp *warp, int32_t bottom) {
    const RunMap *map = &warp->straight;
    int32_t west = warp->window.box.x0;
    for (; warp->filled < MIN(bottom, map->bottom); warp->filled++) {
        uint32_t *pixels = window_row(&warp->window, warp->filled);
        FOR_RUNS (run, map, warp->filled) {
            uint32_t cell = warp->sites[run->value].cell;
            // The next run overwrites what this one spills.
            for (int32_t x = run->x0 - west; x < run->x1 - west; x += LANES) {
                for (int32_t lane = 0; lane < LANES; lane++) {
                    pixels[x + lane] = cell;
                }
            }
        }
    }
}

// `*straight` is a run of the row that starts at or before `run`, and moves along.
static void shift_run(Arena *arena, const Warp *warp, const Run **straight, Run run,
                      RunMap *cells) {
    int32_t west = warp->window.box.x0;
    int32_t y = cells->bottom;
    for (int32_t x = run.x0; x < run.x1; x = (*straight)->x1) {
        while ((*straight)->x1 <= x) {
            ++*straight;
        }
        Point site = warp->sites[(*straight)->value].point;
        Point offset = {warp->window.wraps ? canvas_dx(cells->canvas, site.x, x) : x - site.x,
                        y - site.y};
        SiteSpan span = {x - west, MIN(run.x1, (*straight)->x1) - west, y, offset};
        warp->shift(warp->noise, &warp->window, span, warp->row);
    }
    const uint32_t *row = warp->row;
    for (int32_t x = run.x0 - west; x < run.x1 - west;) {
        int32_t start = x++;
        while (x < run.x1 - west && row[x] == row[start]) {
            x++;
        }
        PUSH(arena, cells->runs, (Run){start + west, x + west, row[start]});
    }
}

static CellWindow open_window(Arena *arena, Box box, bool wraps, int32_t reach) {
    // Rows that lie a power of two apart would fight over the same lines of the cache.
    CellWindow window = {box, wraps, .stride = (size_t)(box.x1 - box.x0 + LANES) | 2 * LANES};
    while ((int32_t)window.row_mask < MIN(box.y1 - box.y0 - 1, 2 * reach)) {
        window.row_mask = 2 * window.row_mask + 1;
    }
    window.cells = NEW_RAW(arena, uint32_t, window.stride * (window.row_mask + 1));
    return window;
}

RunMap wander_cells(Arena *arena, const Noise *noise, const RunMap *shape, Box box,
                    const Site *sites, uint32_t count, bool crosses_seam) {
    Warp warp = {noise, sites, .window = open_window(arena, box, crosses_seam, noise->reach),
                 .filled = box.y0};
    // A shifted pixel may land outside the shape, so the straight cells cover all of its box.
    warp.straight = voronoi_of_box(arena, shape->canvas, box, sites, count, crosses_seam);
    warp.shift = shifter_for(noise, &warp.window);
    warp.row = NEW_RAW(arena, uint32_t, warp.window.stride);
    RunMap cells =
        runmap_begin_like(arena, shape, shape->runs.count + warp.straight.runs.count * 5 / 4);
    for (int32_t y = shape->top; y < shape->bottom; y++, runmap_end_row(&cells)) {
        fill_window(&warp, y + noise->reach + 1);
        const Run *straight = &warp.straight.runs.items[runmap_row(&warp.straight, y)];
        FOR_RUNS (run, shape, y) {
            shift_run(arena, &warp, &straight, *run, &cells);
        }
    }
    return cells;
}
