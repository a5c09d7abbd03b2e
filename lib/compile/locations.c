#include "compile/locations.h"

#include "base/sort.h"
#include "compile/adjacency.h"
#include "compile/slivers.h"

// Cell `cell_of[first[p] + s]` is that of seed s in piece p. A sliver has one entry.
typedef struct {
    uint32_t *first, *cell_of;
} Numbering;

static Place place_of_seed(const Piece *piece, const Seed *seed) {
    bool is_land = piece->kind == KIND_LAND;
    return (Place){
        .record = seed->record,
        .origin = seed->origin,
        .parent = NONE,
        .facts = {.kind = piece->kind,
                  .center = seed->center,
                  .size = seed->pixels,
                  .mass = is_land ? seed->mass : 0,
                  .weight = is_land ? density_at(&piece->weights.density, seed->center) : 0},
    };
}

static Numbering number_cells(Arena *arena, const Pieces *pieces, const Plot *plots, Cells *cells,
                              Survey *survey) {
    Numbering numbering = {.first = NEW_RAW(arena, uint32_t, pieces->count)};
    for (uint32_t i = 0; i < pieces->count; i++) {
        numbering.first[i] = cells->count;
        cells->count += MAX(plots[i].seeds.count, 1);
        cells->locations += plots[i].seeds.count;
    }
    uint64_t *keys = NEW_RAW(arena, uint64_t, cells->count);
    uint32_t *piece_of_entry = NEW_RAW(arena, uint32_t, cells->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        for (uint32_t s = 0; s < MAX(plots[i].seeds.count, 1); s++) {
            keys[numbering.first[i] + s] =
                plots[i].seeds.count ? reading_order(plots[i].seeds.items[s].center) : UINT64_MAX;
            piece_of_entry[numbering.first[i] + s] = i;
        }
    }
    const uint32_t *order = sort_by_key(arena, keys, cells->count);
    numbering.cell_of = NEW_RAW(arena, uint32_t, cells->count);
    cells->piece_of = NEW_RAW(arena, uint32_t, cells->count);
    for (uint32_t cell = 0; cell < cells->count; cell++) {
        uint32_t piece = cells->piece_of[cell] = piece_of_entry[order[cell]];
        numbering.cell_of[order[cell]] = cell;
        if (cell < cells->locations) {
            const Seed *seed = &plots[piece].seeds.items[order[cell] - numbering.first[piece]];
            PUSH(arena, survey->places[LEVEL_LOCATION], place_of_seed(&pieces->items[piece], seed));
        }
    }
    return numbering;
}

static RunMap paste_plots(Arena *arena, const Pieces *pieces, const Plot *plots,
                          Numbering numbering) {
    const Run **next = NEW_RAW(arena, const Run *, pieces->count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const RunMap *cells = plots[i].seeds.count ? &plots[i].cells : &pieces->items[i].shape;
        next[i] = cells->runs.items;
        total += cells->runs.count;
    }
    const RunMap *outlines = &pieces->map;
    RunMap map = runmap_begin(arena, outlines->canvas, 0, outlines->bottom, total);
    for (int32_t y = 0; y < outlines->bottom; y++) {
        for (uint32_t i = runmap_row(outlines, y); i < runmap_row(outlines, y + 1); i++) {
            Run outline = outlines->runs.items[i];
            const uint32_t *cell_of = numbering.cell_of + numbering.first[outline.value];
            for (int32_t x = outline.x0; x < outline.x1;) {
                Run run = *next[outline.value]++;
                runmap_add(arena, &map, run.x0, run.x1, cell_of[run.value]);
                x = run.x1;
            }
        }
        runmap_end_row(&map);
    }
    return map;
}

// In place: rows only get shorter.
static RunMap give_to_hosts(Arena *arena, const RunMap *cells, const uint32_t *host) {
    RunMap owners = runmap_begin(arena, cells->canvas, 0, cells->bottom, 0);
    owners.runs = cells->runs;
    owners.runs.count = 0;
    for (int32_t y = 0; y < cells->bottom; y++) {
        for (uint32_t i = runmap_row(cells, y); i < runmap_row(cells, y + 1); i++) {
            Run run = cells->runs.items[i];
            runmap_add(arena, &owners, run.x0, run.x1, host[run.value]);
        }
        runmap_end_row(&owners);
    }
    return owners;
}

Locations locations_assemble(Arena *arena, const Brief *brief, const Divisions *divisions,
                             const Pieces *pieces, const Plot *plots, Survey *survey) {
    Cells cells = {0};
    Numbering numbering = number_cells(arena, pieces, plots, &cells, survey);
    cells.map = paste_plots(arena, pieces, plots, numbering);
    cells.adjacency = adjacency_of_map(arena, &cells.map, cells.count);
    const uint32_t *host = slivers_assign(arena, divisions, pieces, &cells, brief->threads);
    survey->owners = give_to_hosts(arena, &cells.map, host);
    return (Locations){
        .piece_of = cells.piece_of,
        .neighbors = adjacency_contract(arena, cells.adjacency, host, cells.count, cells.locations),
        .joined = adjacency_within(arena, cells.adjacency, cells.piece_of, cells.locations),
    };
}
