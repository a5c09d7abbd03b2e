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

typedef struct {
    Arena *arena, *scratch;
    const Pieces *pieces;
    int threads;
    RunMap *parts;   // by piece
    uint32_t *first; // by piece: its first entry
    VEC(CellEntry) entries;
    const uint32_t *order; // the entries by their cells
    uint32_t *cell_of;     // by entry
    Place *places;
    CellMap cells;
} PasteJob;

static void list_entries(PasteJob *job, const SeededPiece *seeded) {
    const Pieces *pieces = job->pieces;
    job->first = NEW_RAW(job->scratch, uint32_t, pieces->count);
    job->parts = NEW_RAW(job->scratch, RunMap, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        job->entries.capacity += MAX(seeded[i].seeds.count, 1);
    }
    job->entries.items = NEW_RAW(job->scratch, CellEntry, job->entries.capacity);
    for (uint32_t i = 0; i < pieces->count; i++) {
        job->parts[i] = seeded[i].is_sliver ? pieces->items[i].shape : seeded[i].cells;
        job->first[i] = job->entries.count;
        for (uint32_t s = 0; s < MAX(seeded[i].seeds.count, 1); s++) {
            const Seed *seed = seeded[i].is_sliver ? NULL : &seeded[i].seeds.items[s];
            PUSH(job->scratch, job->entries,
                 (CellEntry){&pieces->items[i], seed, job->entries.count});
        }
    }
}

// By the reading order of their centers. The slivers come next, and an annex has its main's number.
static void number_cells(PasteJob *job) {
    CellMap *cells = &job->cells;
    uint32_t count = job->entries.count;
    uint64_t *keys = NEW_RAW(job->scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const CellEntry *entry = &job->entries.items[i];
        bool is_main = entry->main == i;
        keys[i] = entry->seed && is_main ? point_number(entry->seed->center) : UINT64_MAX - is_main;
        cells->count += is_main;
        cells->locations += entry->seed && is_main;
    }
    job->order = sort_by_key(job->scratch, keys, count);
    job->cell_of = NEW_RAW(job->scratch, uint32_t, count);
    cells->piece_of = NEW_RAW(job->arena, const Piece *, count);
    for (uint32_t cell = 0; cell < count; cell++) {
        const CellEntry *entry = &job->entries.items[job->order[cell]];
        cells->piece_of[cell] = entry->piece;
        job->cell_of[job->order[cell]] = cell < cells->count ? cell : job->cell_of[entry->main];
    }
}

static void make_places(void *context, Task task) {
    PasteJob *job = context;
    const CellEntry *entries = job->entries.items;
    job->places = NEW_RAW(task.keep, Place, job->cells.locations);
    for (uint32_t cell = 0; cell < job->cells.locations; cell++) {
        const CellEntry *entry = &entries[job->order[cell]];
        job->places[cell] = place_of_seed(entry->piece, entry->seed);
    }
    for (uint32_t annex = job->cells.count; annex < job->entries.count; annex++) {
        job->places[job->cell_of[job->order[annex]]].by_hand = true;
    }
}

static void paste_map(void *context) {
    PasteJob *job = context;
    CellMap *cells = &job->cells;
    cells->map =
        pieces_paste(job->arena, job->pieces, job->parts, job->first, job->cell_of, job->threads);
    cells->adjacency = adjacency_on_threads(job->scratch, &cells->map, cells->count, job->threads);
}

// Puts all the cells on one map, and makes a place for each location.
static CellMap paste_cells(Arena *arena, Arena *scratch, const CompileInput *input,
                           const Pieces *pieces, const SeededPiece *seeded, Place **places) {
    PasteJob job = {arena, scratch, pieces, .threads = input->threads};
    list_entries(&job, seeded);
    find_main_entries(scratch, input->ledger, job.entries.items, job.entries.count);
    number_cells(&job);
    parallel_beside(arena, input->threads, paste_map, make_places, &job);
    job.cells.places = *places = job.places;
    return job.cells;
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
    Arena *arena;
    const CompileInput *input;
    const Divisions *divisions;
    FixedSeeds fixed;
    const Pieces *pieces;
    const CellMap *cells;
    const uint32_t *host;
    Adjacency touching; // of cells, off the drawn lines
    Locations *locations;
} HostJob;

static void link_locations(void *context, Task task) {
    const HostJob *job = context;
    Arena *arena = task.keep;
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

// All that does not need their neighbors.
static void describe_locations(void *context) {
    const HostJob *job = context;
    Arena *arena = job->arena;
    const CompileInput *input = job->input;
    Locations *locations = job->locations;
    Place *places = locations->places;
    locations->owners = give_to_hosts(arena, &job->cells->map, job->host);
    locations_name(arena, input, job->divisions, job->fixed, locations);
    if (input->records_outlines) {
        const uint32_t *hashes = barriers_hash(arena, &job->pieces->style->barriers,
                                               &locations->owners, locations->count);
        for (uint32_t i = 0; i < locations->count; i++) {
            places[i].facts.barriers = kind_is_ground(places[i].facts.kind) ? hashes[i] : 0;
        }
    }
    if (input->former) {
        held_facts_add(arena, input, job->pieces, &locations->owners, places, locations->count);
        transfers_find(arena, input, locations);
    }
}

Locations locations_assemble(Arena *arena, const CompileInput *input, const Divisions *divisions,
                             const Pieces *pieces, const Slivers *slivers, FixedSeeds fixed,
                             const Seeding *seeding) {
    Arena *scratch = arena_child(arena);
    Place *places;
    CellMap cells = paste_cells(arena, scratch, input, pieces, seeding->pieces, &places);
    cells.former_host = find_former_hosts(scratch, input->ledger, seeding->kept, &cells, places);
    const uint32_t *host = sliver_hosts(scratch, divisions, slivers, &cells, input->threads);
    Locations locations = {.places = places, cells.locations, cells.piece_of, pieces->count};
    HostJob job = {arena,     input,  divisions, fixed,
                   pieces,    &cells, host,      touching_off_lines(scratch, input, &cells),
                   &locations};
    parallel_beside(arena, input->threads, describe_locations, link_locations, &job);
    arena_destroy(scratch);
    if (!input->former) {
        origins_estimate(arena, input->ledger, &locations);
    }
    return locations;
}
