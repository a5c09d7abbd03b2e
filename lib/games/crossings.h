// adjacencies.csv, on the way in.
#pragma once

#include "games/listing.h"
#include "source/tables/csv.h"

enum { CROSSING_FROM, CROSSING_TO, CROSSING_TYPE, CROSSING_THROUGH, CROSSING_REST };

typedef struct {
    uint32_t from, to, through; // rows, or NONE
    bool is_strait;
    Strings cells;
    Where where;
} Crossing;

typedef VEC(Crossing) Crossings;

// Every line but the header and the one that ends the file.
Crossings crossings_read(const Listing *listing, const SideFile *file);

// Adds the straits among them to the map file, by key. The rows have their keys and pixels.
void crossings_adopt(const Listing *listing, Crossings crossings, MapFile *map, Diagnostics *diags);

static inline uint64_t crossing_pair(uint32_t one, uint32_t other) {
    return (uint64_t)MIN(one, other) << 32 | MAX(one, other);
}
