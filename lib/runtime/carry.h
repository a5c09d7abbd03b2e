// Carries the locations of a save over to the map as it is now.
#pragma once

#include "mapc/runtime/save.h"

typedef struct {
    const MapcPack *pack;
    uint32_t saved_count;
    MapcSavedKey *fates; // of each saved location
    uint32_t *sources;   // the saved row that each live location copies, or MAPC_NO_INDEX
    MapcLoadReport report;

    // Only if the schema has a column to divide.
    MapcDivider *divider;
    int64_t *amounts; // room for a saved column, and then for a live one
} Carry;

// `keys` are sorted, and `revision` is one that the pack knows. False if memory ran out.
// Call mapc__carry_end() either way.
bool mapc__carry_begin(Carry *carry, const MapcState *state, uint64_t revision,
                       const char *const *keys, uint32_t count);
void mapc__carry_end(Carry *carry);

// Fills a zeroed column of the locations from the saved one, which need not be aligned. Returns
// its mapc_load_leftover().
int64_t mapc__carry_column(const Carry *carry, const MapcColumn *column, const uint8_t *saved,
                           uint8_t *cells);

// Turns saved location cells, each 1 + a saved row or 0, into places. False if one is out of range.
bool mapc__carry_places(Carry *carry, MapcPlace *cells, uint32_t count);
