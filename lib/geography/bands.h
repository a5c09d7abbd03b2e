// A map in bands of rows: the work of one task, and what a memo keeps from one draft to the next.
#pragma once

#include "model/atlas.h"
#include "os/memo.h"

typedef struct {
    uint64_t shape;      // a hash of its pixels. That of two places together is the sum of theirs
    int32_t top, bottom; // its rows
} PlaceFootprint;

#define NO_FOOTPRINT ((PlaceFootprint){.top = MAX_CANVAS_SIDE})

static inline void footprint_add(PlaceFootprint *sum, PlaceFootprint part) {
    *sum = (PlaceFootprint){sum->shape + part.shape, MIN(sum->top, part.top),
                            MAX(sum->bottom, part.bottom)};
}

// In the atlas they lie so far apart that most would be waited for.
const uint8_t *kinds_of_locations(Arena *arena, const Atlas *atlas);

typedef struct {
    const Atlas *atlas;
    const PlaceFootprint *footprints; // of each location
    const uint8_t *kinds;             // of each location
    int32_t rows;                     // of each band but the last
    uint32_t count;
    int threads;
    Memo *memo;           // or NULL
    const uint64_t *keys; // of each band, if there is a memo
} Bands;

Bands bands_cut(Arena *arena, const Atlas *atlas, int threads, Memo *memo);

// An edit may renumber every location. So a band's result names one by a run that it has there,
// counted from `first_run`.
typedef struct {
    int32_t top, bottom;
    uint32_t first_run;
} RowBand;

RowBand band_at(const Bands *bands, uint32_t index);

// Covers the locations from the row `top` to `bottom`, for a result that looks beyond its band.
uint64_t bands_hash_rows(const Bands *bands, int32_t top, int32_t bottom);

// Of a full map's runs in the band, and in the rows above and below it.
uint64_t band_hash(RowBand band, const RunMap *map);

// A result may depend on the shapes of the locations in the band and in the rows above and below
// it, on their kinds and centers, and on what `hash` covers.
typedef struct {
    const char *name; // no other job's
    const void *(*make)(Arena *arena, Arena *scratch, const void *context, RowBand band);
    uint64_t (*hash)(const void *context, RowBand band);
    const void *context;
} BandJob;

// For a part of a result that has grown in `scratch`.
#define MOVE_TO(arena, vec) \
    ((vec).items =          \
         arena_copy(arena, (vec).items, (vec).capacity = (vec).count, sizeof *(vec).items))

// The result for each band.
const void **bands_run(Arena *arena, const Bands *bands, BandJob job);
