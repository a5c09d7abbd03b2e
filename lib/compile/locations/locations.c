#include "compile/locations/locations.h"

#include "base/sort.h"
#include "compile/cells/barriers.h"
#include "compile/locations/held_facts.h"
#include "compile/locations/steps.h"
#include "model/adjacency.h"
#include "os/parallel.h"

static Place place_of_seed(const Piece *piece, const Seed *seed) {
    bool is_land = piece->kind == KIND_LAND;
    return (Place){
        seed->record,
        seed->origin,
        .by_hand = seed->is_held,
        .facts = {.kind = seed->is_held ? seed->record->facts.kind : piece->kind,
                  .center = seed->center,
                  .size = seed->pixels,
                  .mass = is_land ? seed->mass : 0,
                  .weight = is_land ? density_at(&piece->weights.density, seed->center) : 0},
    };
}

// The seeds of all pieces in one list, in which a sliver has one entry.
typedef struct {
    const Piece *piece;
    const Seed *seed; // NULL for a sliver
    uint32_t main;    // the entry that stands for its location: itself, unless it is an annex
} CellEntry;

static void find_main_entries(Arena *arena, const Ledger *ledger, CellEntry *entries,
                              uint32_t count) {
    uint32_t *main_of = arena_nones(arena, ledger_record_count(ledger));
    for (int annexes = 0; annexes <= 1; annexes++) {
        for (uint32_t i = 0; i < count; i++) {
            const Seed *seed = entries[i].seed;
            if (seed && seed->record && seed->is_annex == annexes) {
                uint32_t *main = &main_of[seed->record->index];
                entries[i].main = *main = *main == NONE ? i : *main;
            }
        }
    }
}

// Numbers the cells by the reading order of their centers, and makes a place for each location.
static CellMap paste_cells(Arena *arena, const Ledger *ledger, const Pieces *pieces,
                           const SeededPiece *seeded, Place **places) {
    uint32_t *first = NEW_RAW(arena, uint32_t, pieces->count);
    RunMap *parts = NEW_RAW(arena, RunMap, pieces->count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        total += MAX(seeded[i].seeds.count, 1);
    }
    VEC(CellEntry) entries = {NEW_RAW(arena, CellEntry, total), 0, total};
    for (uint32_t i = 0; i < pieces->count; i++) {
        parts[i] = seeded[i].is_sliver ? pieces->items[i].shape : seeded[i].cells;
        first[i] = entries.count;
        for (uint32_t s = 0; s < MAX(seeded[i].seeds.count, 1); s++) {
            const Seed *seed = seeded[i].is_sliver ? NULL : &seeded[i].seeds.items[s];
            PUSH(arena, entries, (CellEntry){&pieces->items[i], seed, entries.count});
        }
    }
    find_main_entries(arena, ledger, entries.items, entries.count);
    CellMap cells = {.piece_of = NEW_RAW(arena, const Piece *, entries.count)};
    uint64_t *keys = NEW_RAW(arena, uint64_t, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        const CellEntry *entry = &entries.items[i];
        bool is_main = entry->main == i;
        keys[i] = entry->seed && is_main ? point_number(entry->seed->center) : UINT64_MAX - is_main;
        cells.count += is_main;
        cells.locations += entry->seed && is_main;
    }
    const uint32_t *order = sort_by_key(arena, keys, entries.count);
    uint32_t *cell_of = NEW_RAW(arena, uint32_t, entries.count);
    *places = NEW_RAW(arena, Place, cells.locations);
    for (uint32_t cell = 0; cell < entries.count; cell++) {
        const CellEntry *entry = &entries.items[order[cell]];
        cells.piece_of[cell] = entry->piece;
        cell_of[order[cell]] = cell < cells.count ? cell : cell_of[entry->main];
        if (cell < cells.locations) {
            (*places)[cell] = place_of_seed(entry->piece, entry->seed);
        } else if (cell >= cells.count) {
            (*places)[cell_of[entry->main]].by_hand = true;
        }
    }
    cells.places = *places;
    cells.map = pieces_paste(arena, pieces, parts, first, cell_of);
    return cells;
}

uint32_t *locations_by_record(Arena *arena, const Ledger *ledger, const Place *places,
                              uint32_t count) {
    uint32_t *location_of = arena_nones(arena, ledger_record_count(ledger));
    for (uint32_t i = 0; i < count; i++) {
        if (places[i].record) {
            location_of[places[i].record->index] = i;
        }
    }
    return location_of;
}

static uint32_t *find_former_hosts(Arena *arena, const Ledger *ledger, KeptGround kept,
                                   const CellMap *cells, const Place *places) {
    uint32_t *former_host = arena_nones(arena, cells->count);
    const uint32_t *location_of = locations_by_record(arena, ledger, places, cells->locations);
    for (uint32_t cell = cells->locations; kept.pieces && cell < cells->count; cell++) {
        const Record *owner = kept.pieces[cells->piece_of[cell]->index].owner;
        former_host[cell] = owner ? location_of[owner->index] : NONE;
    }
    return former_host;
}

// For each location, its piece; or, if painted, a number shared with the like that it touches.
static uint32_t *find_landmasses(Arena *arena, const Pieces *pieces, const CellMap *cells) {
    uint32_t *sets = sets_create(arena, pieces->count);
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        const Piece *piece = cells->piece_of[cell];
        FOR_LINKS (link, cells->adjacency, cell) {
            const Piece *other = cells->piece_of[link->to];
            if (piece->painted && other->painted && piece->kind == other->kind &&
                piece_division(piece) == piece_division(other)) {
                sets_join(sets, piece->index, other->index);
            }
        }
    }
    uint32_t *landmass_of = NEW_RAW(arena, uint32_t, cells->locations);
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        landmass_of[cell] = sets_find(sets, cells->piece_of[cell]->index);
    }
    return landmass_of;
}

// The cells that touch elsewhere than on a drawn line. Those have no say on water.
static Adjacency touching_off_lines(Arena *arena, const CompileInput *input, const CellMap *cells) {
    if (!input->surface->borders.runs.count) {
        return cells->adjacency;
    }
    RunMap lines = barriers_drawn(arena, input->surface, cells->count);
    RunMap under = runmap_stamp(arena, &lines, &cells->map);
    FOR_EACH (run, under.runs) {
        run->value = cells->piece_of[run->value]->on_line ? cells->count : run->value;
    }
    RunMap parted = runmap_stamp(arena, &cells->map, &under);
    return adjacency_of_map(arena, &parted, cells->count + 1);
}

// In place: rows only get shorter.
static RunMap give_to_hosts(Arena *arena, const RunMap *cells, const uint32_t *host) {
    RunMap owners = runmap_begin_like(arena, cells, 0);
    owners.runs = cells->runs;
    owners.runs.count = 0;
    for (int32_t y = 0; y < cells->bottom; y++) {
        FOR_RUNS (run, cells, y) {
            runmap_add(arena, &owners, run->x0, run->x1, host[run->value]);
        }
        runmap_end_row(&owners);
    }
    return owners;
}

typedef struct {
    const Pieces *pieces;
    const CellMap *cells;
    const uint32_t *host;
    Adjacency touching; // of cells, off the drawn lines
    Locations *locations;
} HostJob;

static void link_locations(Arena *arena, const HostJob *job) {
    const CellMap *cells = job->cells;
    Locations *locations = job->locations;
    uint32_t count = cells->locations;
    locations->neighbors =
        adjacency_contract(arena, cells->adjacency, job->host, cells->count, count);
    locations->open =
        job->touching.links == cells->adjacency.links
            ? locations->neighbors
            : adjacency_within(arena, job->touching, NEW(arena, uint32_t, count), count);
    locations->joined =
        adjacency_within(arena, job->touching, find_landmasses(arena, job->pieces, cells), count);
}

static void apply_hosts(void *context, Task task) {
    const HostJob *job = context;
    if (task.index == 0) {
        job->locations->owners = give_to_hosts(task.keep, &job->cells->map, job->host);
    } else {
        link_locations(task.keep, job);
    }
}

Locations locations_assemble(Arena *arena, const CompileInput *input, const Divisions *divisions,
                             const Pieces *pieces, const Slivers *slivers, FixedSeeds fixed,
                             const Seeding *seeding) {
    Place *places;
    CellMap cells = paste_cells(arena, input->ledger, pieces, seeding->pieces, &places);
    cells.adjacency = adjacency_on_threads(arena, &cells.map, cells.count, input->threads);
    cells.former_host = find_former_hosts(arena, input->ledger, seeding->kept, &cells, places);
    const uint32_t *host = sliver_hosts(arena, divisions, slivers, &cells, input->threads);
    uint32_t count = cells.locations;
    Locations locations = {.places = places, count, cells.piece_of, pieces->count};
    HostJob job = {pieces, &cells, host, touching_off_lines(arena, input, &cells), &locations};
    parallel_for(arena, input->threads, 2, apply_hosts, &job);
    locations_name(arena, input, divisions, fixed, &locations);
    if (input->records_outlines) {
        const uint32_t *hashes =
            barriers_hash(arena, &pieces->style->barriers, &locations.owners, count);
        for (uint32_t i = 0; i < count; i++) {
            places[i].facts.barriers = kind_is_ground(places[i].facts.kind) ? hashes[i] : 0;
        }
    }
    if (input->former) {
        held_facts_add(arena, input, pieces, &locations.owners, places, count);
        transfers_find(arena, input, &locations);
    } else {
        origins_estimate(arena, input->ledger, &locations);
    }
    return locations;
}
