#include "compile/locations.h"

#include "base/sort.h"
#include "compile/pieces/slivers.h"
#include "compile/shapes/barriers.h"
#include "ledger/slug.h"
#include "model/adjacency.h"
#include "os/parallel.h"

// Cell `cell_of[first[p] + s]` is that of seed s in piece p. A sliver has one entry.
typedef struct {
    uint32_t *first, *cell_of;
} Numbering;

static Place place_of_seed(Arena *arena, const Piece *piece, const Seed *seed) {
    bool is_land = piece->kind == KIND_LAND;
    Place place = {
        .record = seed->record,
        .origin = seed->origin,
        .parent = NONE,
        .facts = {.kind = piece->kind,
                  .center = seed->center,
                  .size = seed->pixels,
                  .mass = is_land ? seed->mass : 0,
                  .weight = is_land ? density_at(&piece->weights.density, seed->center) : 0},
    };
    const SourceRow *row = piece->painted;
    if (row) {
        place.key = row->key[LEVEL_LOCATION];
        place.facts.name = row->name[LEVEL_LOCATION];
        place.slug =
            place.facts.name && place.record == NONE ? slug_of(arena, place.facts.name) : NULL;
        place.facts.match = MATCH_PAINT;
        place.facts.paint = row->color;
        place.facts.id = row->id;
    }
    return place;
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
                plots[i].seeds.count ? point_number(plots[i].seeds.items[s].center) : UINT64_MAX;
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
            PUSH(arena, survey->places[LEVEL_LOCATION],
                 place_of_seed(arena, &pieces->items[piece], seed));
        }
    }
    return numbering;
}

static RunMap paste_plots(Arena *arena, const Pieces *pieces, const Plot *plots,
                          Numbering numbering) {
    RunMap *parts = NEW_RAW(arena, RunMap, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        parts[i] = plots[i].seeds.count ? plots[i].cells : pieces->items[i].shape;
    }
    return pieces_paste(arena, pieces, parts, numbering.first, numbering.cell_of);
}

// For each location, its piece; or, if painted, a number shared with the like that it touches.
static uint32_t *find_landmasses(Arena *arena, const Pieces *pieces, const Cells *cells) {
    uint32_t *sets = sets_create(arena, pieces->count);
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        const Piece *piece = &pieces->items[cells->piece_of[cell]];
        FOR_LINKS (link, cells->adjacency, cell) {
            const Piece *other = &pieces->items[cells->piece_of[link->to]];
            if (piece->painted && other->painted && piece->kind == other->kind &&
                piece_division(piece) == piece_division(other)) {
                sets_join(sets, cells->piece_of[cell], cells->piece_of[link->to]);
            }
        }
    }
    uint32_t *landmass_of = NEW_RAW(arena, uint32_t, cells->locations);
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        landmass_of[cell] = sets_find(sets, cells->piece_of[cell]);
    }
    return landmass_of;
}

// The cells that touch elsewhere than on a drawn line. Those have no say on water.
static Adjacency touching_off_lines(Arena *arena, const Brief *brief, const Pieces *pieces,
                                    const Cells *cells) {
    if (!brief->surface->borders.runs.count) {
        return cells->adjacency;
    }
    RunMap lines = barriers_drawn(arena, brief->surface, cells->count);
    RunMap under = runmap_stamp(arena, &lines, &cells->map);
    for (Run *run = under.runs.items; run < under.runs.items + under.runs.count; run++) {
        run->value = pieces->items[cells->piece_of[run->value]].walled ? cells->count : run->value;
    }
    RunMap parted = runmap_stamp(arena, &cells->map, &under);
    return adjacency_of_map(arena, &parted, cells->count + 1);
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

typedef struct {
    const Cells *cells;
    const uint32_t *host;
    RunMap owners;
    Adjacency neighbors;
} Handover;

static void hand_over(void *context, Task task) {
    Handover *handover = context;
    const Cells *cells = handover->cells;
    if (task.index == 0) {
        handover->owners = give_to_hosts(task.keep, &cells->map, handover->host);
    } else {
        handover->neighbors = adjacency_contract(task.keep, cells->adjacency, handover->host,
                                                 cells->count, cells->locations);
    }
}

Locations locations_assemble(Arena *arena, const Brief *brief, const Divisions *divisions,
                             const Pieces *pieces, const Plot *plots, Survey *survey) {
    Cells cells = {0};
    Numbering numbering = number_cells(arena, pieces, plots, &cells, survey);
    cells.map = paste_plots(arena, pieces, plots, numbering);
    cells.adjacency = adjacency_on_threads(arena, &cells.map, cells.count, brief->threads);
    const uint32_t *host = slivers_assign(arena, divisions, pieces, &cells, brief->threads);
    Adjacency touching = touching_off_lines(arena, brief, pieces, &cells);
    uint32_t *landmass_of = find_landmasses(arena, pieces, &cells);
    Handover handover = {.cells = &cells, .host = host};
    parallel_for(arena, brief->threads, 2, hand_over, &handover);
    survey->owners = handover.owners;
    Adjacency neighbors = handover.neighbors;
    return (Locations){
        .piece_of = cells.piece_of,
        .neighbors = neighbors,
        .open = touching.links == cells.adjacency.links
                    ? neighbors
                    : adjacency_within(arena, touching, NEW(arena, uint32_t, cells.locations),
                                       cells.locations),
        .joined = adjacency_within(arena, touching, landmass_of, cells.locations),
    };
}
