// The terrain and the height of every place.
#include "geography/steps.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geography/tally.h"

typedef struct {
    const Atlas *atlas;
    const RunMap *terrain;
    const SampleGrid *heights;
} Relief;

// Both maps are full, so their runs keep in step from row to row.
static const void *count_terrain(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    const Relief *relief = context;
    const RunMap *owners = &relief->atlas->owners;
    BandTally tally = tally_begin(scratch, relief->atlas, band);
    const Run *owner = owners->runs.items + runmap_row(owners, band.top);
    const Run *last = owners->runs.items + runmap_row(owners, band.bottom) - 1;
    const Run *cover = relief->terrain->runs.items + runmap_row(relief->terrain, band.top);
    while (owner <= last) {
        int32_t end = MIN(owner->x1, cover->x1);
        if (cover->value != NONE) {
            tally_add(&tally, owner, cover->value, end - MAX(owner->x0, cover->x0));
        }
        owner += owner->x1 == end;
        cover += cover->x1 == end;
    }
    return tally_finish(arena, &tally);
}

static uint64_t hash_terrain(const void *context, RowBand band) {
    return band_hash(band, ((const Relief *)context)->terrain);
}

typedef struct {
    uint32_t terrain, pixels;
} TerrainShare;

// A place may have several shares of one terrain.
typedef struct {
    uint32_t *places;
    TerrainShare *shares;
    uint32_t count;
} TerrainShares;

static TerrainShares shares_begin(Arena *arena, size_t most) {
    return (TerrainShares){NEW_RAW(arena, uint32_t, most), NEW_RAW(arena, TerrainShare, most), 0};
}

static TerrainShares share_locations(Arena *arena, const Bands *bands, const RunMap *terrain) {
    const void **tallies = bands_run(arena, bands,
                                     (BandJob){"terrain", count_terrain, hash_terrain,
                                               &(Relief){bands->atlas, .terrain = terrain}});
    size_t total = 0;
    for (uint32_t i = 0; i < bands->count; i++) {
        total += ((const TallyRows *)tallies[i])->count;
    }
    TerrainShares all = shares_begin(arena, total);
    for (uint32_t i = 0; i < bands->count; i++) {
        const Run *runs = bands->atlas->owners.runs.items + band_at(bands, i).first_run;
        FOR_EACH (row, *(const TallyRows *)tallies[i]) {
            all.places[all.count] = runs[row->run].value;
            all.shares[all.count++] = (TerrainShare){row->what, (uint32_t)row->amount};
        }
    }
    return all;
}

void relief_find_terrain(Arena *scratch, const Bands *bands, const RunMap *terrain,
                         PlaceFacts *const *facts) {
    const Atlas *atlas = bands->atlas;
    TerrainShares own = share_locations(scratch, bands, terrain);
    uint32_t terrains = 0;
    for (uint32_t i = 0; i < own.count; i++) {
        terrains = MAX(terrains, own.shares[i].terrain + 1);
    }
    uint32_t *pixels = NEW(scratch, uint32_t, terrains);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Buckets filed = sort_into_buckets(scratch, own.places, own.count, atlas->counts[level]);
        TerrainShares above = shares_begin(scratch, own.count);
        for (uint32_t place = 0; place < atlas->counts[level]; place++) {
            for (uint32_t i = filed.first[place]; i < filed.first[place + 1]; i++) {
                pixels[own.shares[filed.items[i]].terrain] += own.shares[filed.items[i]].pixels;
            }
            TerrainShare most = {.terrain = NONE};
            for (uint32_t i = filed.first[place]; i < filed.first[place + 1]; i++) {
                TerrainShare share = own.shares[filed.items[i]];
                share.pixels = pixels[share.terrain];
                if (share.pixels > most.pixels ||
                    (share.pixels == most.pixels && share.terrain < most.terrain)) {
                    most = share;
                }
                above.places[above.count] = atlas->places[level][place].parent;
                above.shares[above.count] = share;
                above.count += share.pixels > 0;
                pixels[share.terrain] = 0;
            }
            facts[level][place].terrain = most.terrain;
        }
        own = above;
    }
}

static bool repeats_row(const SampleGrid *grid, RowBand band, int32_t y) {
    return y > band.top && axis_sample(&grid->rows, y) == axis_sample(&grid->rows, y - 1);
}

// A stretched picture repeats its rows, and their running sums are then used again.
static const void *sum_heights(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    const Relief *relief = context;
    const RunMap *owners = &relief->atlas->owners;
    const SampleGrid *grid = relief->heights;
    size_t width = (size_t)owners->canvas.width;
    uint32_t *columns = NEW_RAW(scratch, uint32_t, width);
    for (size_t x = 0; x < width; x++) {
        columns[x] = (uint32_t)axis_sample(&grid->columns, (int32_t)x);
    }
    BandTally tally = tally_begin(scratch, relief->atlas, band);
    uint32_t *before = NEW(scratch, uint32_t, width + 1);
    for (int32_t y = band.top; y < band.bottom; y++) {
        if (!repeats_row(grid, band, y)) {
            const uint16_t *row = sample_row(grid, axis_sample(&grid->rows, y));
            uint32_t sum = 0;
            for (size_t x = 0; x < width; x++) {
                sum += row[columns[x]];
                before[x + 1] = sum;
            }
        }
        FOR_RUNS (run, owners, y) {
            tally_add(&tally, run, 0, before[run->x1] - before[run->x0]);
        }
    }
    return tally_finish(arena, &tally);
}

static uint64_t hash_heights(const void *context, RowBand band) {
    const Relief *relief = context;
    const SampleGrid *grid = relief->heights;
    size_t width = (size_t)relief->atlas->owners.canvas.width;
    uint64_t hash = hash_bytes(grid->columns.at, width * sizeof *grid->columns.at, 0);
    for (int32_t y = band.top; y < band.bottom; y++) {
        size_t samples = repeats_row(grid, band, y) ? 0 : (size_t)grid->columns.count;
        hash = hash_bytes(sample_row(grid, axis_sample(&grid->rows, y)),
                          samples * sizeof *grid->samples, hash);
    }
    return hash;
}

static int64_t *sum_locations(Arena *arena, const Bands *bands, const SampleGrid *grid) {
    const Atlas *atlas = bands->atlas;
    const void **tallies = bands_run(
        arena, bands,
        (BandJob){"heights", sum_heights, hash_heights, &(Relief){atlas, .heights = grid}});
    int64_t *sums = NEW(arena, int64_t, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < bands->count; i++) {
        const Run *runs = atlas->owners.runs.items + band_at(bands, i).first_run;
        FOR_EACH (row, *(const TallyRows *)tallies[i]) {
            sums[runs[row->run].value] += row->amount;
        }
    }
    return sums;
}

// The sum is divided first, since its product with the step may be too large.
static int32_t mean_height(const Elevation *elevation, int64_t sum, int64_t pixels) {
    Fixed height = sum / pixels * elevation->step + sum % pixels * elevation->step / pixels;
    return elevation->base + (int32_t)round_div(height, FIXED_ONE);
}

void relief_find_elevation(Arena *scratch, const Bands *bands, const Elevation *elevation,
                           PlaceFacts *const *facts) {
    const Atlas *atlas = bands->atlas;
    int64_t *sums = sum_locations(scratch, bands, &elevation->grid);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        uint32_t parents = level + 1 < LEVEL_COUNT ? atlas->counts[level + 1] : 0;
        int64_t *above = NEW(scratch, int64_t, parents);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            facts[level][i].elevation = mean_height(elevation, sums[i], MAX(place->pixels, 1));
            if (parents) {
                above[place->parent] += sums[i];
            }
        }
        sums = above;
    }
}
