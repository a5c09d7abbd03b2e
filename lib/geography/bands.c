#include "geography/bands.h"

#include "base/hash.h"
#include "os/parallel.h"

// A task may set up a table of all places, so the number of bands is bounded.
enum { MOST_BANDS = 32, FEWEST_ROWS = 8, MOST_PARTS = 4 };

typedef struct {
    const Atlas *atlas;
    int32_t parts;
    PlaceFootprint *footprints[MOST_PARTS];
} FootprintSearch;

// Where two runs of one place meet, their terms cancel.
static void measure_part(void *context, Task task) {
    const FootprintSearch *search = context;
    const RunMap *owners = &search->atlas->owners;
    PlaceFootprint *footprints = search->footprints[task.index];
    for (uint32_t i = 0; i < search->atlas->counts[LEVEL_LOCATION]; i++) {
        footprints[i] = NO_FOOTPRINT;
    }
    int32_t bottom = owners->bottom * ((int32_t)task.index + 1) / search->parts;
    for (int32_t y = owners->bottom * (int32_t)task.index / search->parts; y < bottom; y++) {
        uint64_t west = hash_pixel(0, y, 0);
        FOR_RUNS (run, owners, y) {
            uint64_t east = hash_pixel(run->x1, y, 0);
            PlaceFootprint *print = &footprints[run->value];
            *print = (PlaceFootprint){print->shape + east - west, MIN(print->top, y), y + 1};
            west = east;
        }
    }
}

static PlaceFootprint *find_footprints(Arena *arena, const Atlas *atlas, int threads) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    FootprintSearch search = {atlas, .parts = MIN(MAX(threads, 1), MOST_PARTS)};
    Arena *scratch = arena_child(arena);
    for (int32_t part = 0; part < search.parts; part++) {
        search.footprints[part] = NEW_RAW(part ? scratch : arena, PlaceFootprint, count);
    }
    parallel_for(scratch, threads, (uint32_t)search.parts, measure_part, &search);
    for (int32_t part = 1; part < search.parts; part++) {
        for (uint32_t i = 0; i < count; i++) {
            footprint_add(&search.footprints[0][i], search.footprints[part][i]);
        }
    }
    arena_destroy(scratch);
    return search.footprints[0];
}

static uint64_t *find_keys(Arena *arena, const Bands *bands) {
    const Atlas *atlas = bands->atlas;
    Canvas canvas = atlas->owners.canvas;
    uint64_t *keys = NEW_RAW(arena, uint64_t, bands->count + 1);
    for (uint32_t i = 0; i <= bands->count; i++) {
        keys[i] = hash_pixel(canvas.width, canvas.height, 2 * i + canvas.wrap);
    }
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        PlaceFootprint print = bands->footprints[i];
        const AtlasPlace *location = &atlas->places[LEVEL_LOCATION][i];
        uint64_t hash = hash_number(
            print.shape, hash_pixel(location->center.x, location->center.y, location->kind));
        for (int32_t at = (print.top - 1) / bands->rows; at <= print.bottom / bands->rows; at++) {
            keys[at] += hash;
        }
    }
    return keys;
}

const uint8_t *kinds_of_locations(Arena *arena, const Atlas *atlas) {
    uint8_t *kinds = NEW_RAW(arena, uint8_t, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        kinds[i] = (uint8_t)atlas->places[LEVEL_LOCATION][i].kind;
    }
    return kinds;
}

Bands bands_cut(Arena *arena, const Atlas *atlas, int threads, Memo *memo) {
    int32_t height = atlas->owners.canvas.height;
    int32_t rows = MAX((height + MOST_BANDS - 1) / MOST_BANDS, FEWEST_ROWS);
    Bands bands = {
        atlas,       find_footprints(arena, atlas, threads), kinds_of_locations(arena, atlas),
        rows,        (uint32_t)((height + rows - 1) / rows), threads,
        .memo = memo};
    bands.keys = memo ? find_keys(arena, &bands) : NULL;
    return bands;
}

RowBand band_at(const Bands *bands, uint32_t index) {
    const RunMap *owners = &bands->atlas->owners;
    int32_t top = (int32_t)index * bands->rows;
    return (RowBand){top, MIN(top + bands->rows, owners->bottom),
                     runmap_row(owners, MAX(top - 1, 0))};
}

uint64_t bands_hash_rows(const Bands *bands, int32_t top, int32_t bottom) {
    uint32_t first = (uint32_t)(MAX(top, 0) / bands->rows);
    uint32_t end = MIN((uint32_t)(bottom / bands->rows) + 1, bands->count);
    return hash_bytes(bands->keys + first, (end - first) * sizeof *bands->keys, 0);
}

uint64_t band_hash(RowBand band, const RunMap *map) {
    uint32_t first = runmap_row(map, MAX(band.top - 1, 0));
    uint32_t end = runmap_row(map, MIN(band.bottom + 1, map->bottom));
    return hash_bytes(map->runs.items + first, (end - first) * sizeof(Run), 0);
}

typedef struct {
    const Bands *bands;
    BandJob job;
    const void **results;
} BandRun;

typedef struct {
    const BandJob *job;
    RowBand band;
    Arena *scratch;
} BandRequest;

static const void *make_result(Arena *arena, void *context) {
    const BandRequest *request = context;
    return request->job->make(arena, request->scratch, request->job->context, request->band);
}

static void run_band(void *context, Task task) {
    const BandRun *run = context;
    const Bands *bands = run->bands;
    BandRequest request = {&run->job, band_at(bands, task.index), task.scratch};
    uint64_t key = 0;
    if (bands->memo) {
        key = hash_slice(slice_of(run->job.name), bands->keys[task.index]);
        key = hash_number(run->job.hash(run->job.context, request.band), key);
    }
    run->results[task.index] = memo_get(bands->memo, key, task.keep, make_result, &request);
}

const void **bands_run(Arena *arena, const Bands *bands, BandJob job) {
    BandRun run = {bands, job, NEW_RAW(arena, const void *, bands->count)};
    parallel_for(arena, bands->threads, bands->count, run_band, &run);
    return run.results;
}
