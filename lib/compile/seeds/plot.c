#include "compile/seeds/plot.h"

#include "base/hash.h"
#include "compile/shapes/banks.h"
#include "compile/shapes/fragments.h"
#include "compile/shapes/smooth.h"

typedef struct {
    Point *centers; // by cell
    VEC(Site) sites;
    bool crosses_seam;
} Layout;

static Layout lay_out(Arena *arena, const Plot *plot) {
    const Piece *piece = plot->piece;
    Canvas canvas = piece->shape.canvas;
    Layout layout = {
        .centers = NEW_RAW(arena, Point, plot->seeds.count),
        .crosses_seam = canvas.wrap && piece->box.x1 - piece->box.x0 == canvas.width,
    };
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        const Seed *seed = &plot->seeds.items[i];
        layout.centers[i] = seed->center;
        PUSH(arena, layout.sites, (Site){seed->center, i});
        for (uint32_t j = 0; seed->pinned && j < plot->annexes.count; j++) {
            if (plot->annexes.items[j].record == seed->record) {
                PUSH(arena, layout.sites, (Site){plot->annexes.items[j].center, i});
            }
        }
    }
    return layout;
}

static RunMap straight_cells(Arena *arena, const Plot *plot, const Layout *layout) {
    return voronoi(arena, arena, &plot->piece->shape, layout->sites.items, layout->sites.count,
                   layout->crosses_seam);
}

static bool meets_barriers(const Plot *plot) {
    return kind_is_ground(plot->piece->kind) && plot->landscape->barriers.runs.count;
}

RunMap plot_sketch(Arena *arena, const Plot *plot) {
    if (plot->seeds.count == 1) {
        return plot->piece->shape;
    }
    Layout layout = lay_out(arena, plot);
    RunMap cells = straight_cells(arena, plot, &layout);
    fragments_clear(arena, &cells, layout.centers, plot->seeds.count);
    return meets_barriers(plot) ? banks_clear(arena, &cells, &plot->landscape->barriers,
                                              layout.centers, plot->seeds.count)
                                : cells;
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
            plot->seeds.items[run.value].mass += run_mass(&plot->piece->weights, run, y);
        }
    }
}

static void mend(Arena *arena, RunMap *cells, const Point *centers, uint32_t count) {
    if (fragments_clear(arena, cells, centers, count)) {
        *cells = fragments_flood(arena, arena, cells, centers);
    }
}

static RunMap shape_cells(Arena *arena, const Plot *plot, Layout layout) {
    const Piece *piece = plot->piece;
    const Landscape *landscape = plot->landscape;
    uint32_t count = plot->seeds.count;
    bool is_ground = kind_is_ground(piece->kind);
    RunMap cells = is_ground && landscape->noise
                       ? wander_cells(arena, landscape->noise, &piece->shape, piece->box,
                                      layout.sites.items, layout.sites.count, layout.crosses_seam)
                       : straight_cells(arena, plot, &layout);
    if (meets_barriers(plot)) {
        cells = banks_exchange(arena, &cells, &landscape->barriers, layout.centers, count);
    }
    mend(arena, &cells, layout.centers, count);
    if (is_ground && smooth_cells(arena, &cells, layout.sites.items, layout.sites.count)) {
        mend(arena, &cells, layout.centers, count);
    }
    return cells;
}

typedef struct {
    Arena *scratch;
    const Plot *plot;
    Layout layout;
} Growth;

static const void *make_cells(Arena *arena, void *context) {
    const Growth *growth = context;
    RunMap cells = shape_cells(growth->scratch, growth->plot, growth->layout);
    cells = runmap_copy(arena, &cells);
    return arena_copy(arena, &cells, 1, sizeof cells);
}

static uint64_t hash_growth(const Growth *growth) {
    const Piece *piece = growth->plot->piece;
    uint64_t hash = runmap_hash(&piece->shape, growth->plot->landscape->hash + piece->kind);
    return hash_bytes(growth->layout.sites.items, growth->layout.sites.count * sizeof(Site), hash);
}

void plot_grow(Arena *arena, Arena *scratch, Plot *plot) {
    if (plot->seeds.count == 1) {
        plot->cells = plot->piece->shape;
        plot->seeds.items[0].pixels = plot->piece->pixels;
        plot->seeds.items[0].mass = plot->piece->mass;
        return;
    }
    Growth growth = {scratch, plot, lay_out(scratch, plot)};
    Memo *memo = plot->landscape->memo;
    plot->cells = *(const RunMap *)memo_get(memo, memo ? hash_growth(&growth) : 0, arena,
                                            make_cells, &growth);
    measure(plot);
}
