#include "compile/plot.h"

#include "compile/fragments.h"
#include "compile/voronoi.h"

static Point *centers_of(Arena *arena, const Plot *plot) {
    Point *centers = NEW_RAW(arena, Point, plot->seeds.count);
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        centers[i] = plot->seeds.items[i].center;
    }
    return centers;
}

static RunMap nearest_cells(Arena *arena, const Plot *plot) {
    Site *sites = NEW_RAW(arena, Site, (size_t)plot->seeds.count + plot->annexes.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        const Seed *seed = &plot->seeds.items[i];
        sites[count++] = (Site){seed->center, i};
        for (uint32_t j = 0; seed->pinned && j < plot->annexes.count; j++) {
            if (plot->annexes.items[j].record == seed->record) {
                sites[count++] = (Site){plot->annexes.items[j].center, i};
            }
        }
    }
    const Piece *piece = plot->piece;
    Canvas canvas = piece->shape.canvas;
    bool crosses_seam = canvas.wrap && piece->box.x1 - piece->box.x0 == canvas.width;
    return voronoi(arena, arena, &piece->shape, sites, count, crosses_seam);
}

RunMap plot_sketch(Arena *arena, const Plot *plot) {
    if (plot->seeds.count == 1) {
        return plot->piece->shape;
    }
    RunMap cells = nearest_cells(arena, plot);
    fragments_clear(arena, &cells, centers_of(arena, plot), plot->seeds.count);
    return cells;
}

static void measure(Plot *plot) {
    const RunMap *cells = &plot->cells;
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        plot->seeds.items[i].pixels = plot->seeds.items[i].mass = 0;
    }
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        for (uint32_t i = runmap_row(cells, y); i < runmap_row(cells, y + 1); i++) {
            Run run = cells->runs.items[i];
            plot->seeds.items[run.value].pixels += run.x1 - run.x0;
            plot->seeds.items[run.value].mass += run_mass(&plot->piece->density, run, y);
        }
    }
}

void plot_grow(Arena *arena, Arena *scratch, Plot *plot) {
    if (plot->seeds.count == 1) {
        plot->cells = plot->piece->shape;
        plot->seeds.items[0].pixels = plot->piece->pixels;
        plot->seeds.items[0].mass = plot->piece->mass;
        return;
    }
    RunMap cells = nearest_cells(scratch, plot);
    const Point *centers = centers_of(scratch, plot);
    if (fragments_clear(scratch, &cells, centers, plot->seeds.count)) {
        cells = fragments_flood(arena, scratch, &cells, centers);
    } else {
        size_t rows = (size_t)(cells.bottom - cells.top);
        cells.row_start = arena_copy(arena, cells.row_start, rows + 1, sizeof(uint32_t));
        cells.runs.items = arena_copy(arena, cells.runs.items, cells.runs.count, sizeof(Run));
        cells.runs.capacity = cells.runs.count;
    }
    plot->cells = cells;
    measure(plot);
}
