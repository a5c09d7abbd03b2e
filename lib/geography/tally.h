// Sums for the locations of one band.
#pragma once

#include "base/table.h"
#include "geography/bands.h"

// How much a location has of something.
typedef struct {
    uint32_t run; // of the location
    uint32_t what;
    int64_t amount;
} TallyRow;

typedef VEC(TallyRow) TallyRows;

typedef struct {
    const Run *runs;  // from the band's first
    uint32_t *latest; // the row of each location that was last added to
    Table indexes;    // of the rows
    TallyRows rows;
} BandTally;

BandTally tally_begin(Arena *arena, const Atlas *atlas, RowBand band);

// For tally_add().
uint32_t tally_find(BandTally *tally, const Run *run, uint32_t what);

static inline void tally_add(BandTally *tally, const Run *run, uint32_t what, int64_t amount) {
    uint32_t *latest = &tally->latest[run->value];
    if (*latest == NONE || tally->rows.items[*latest].what != what) {
        *latest = tally_find(tally, run, what);
    }
    tally->rows.items[*latest].amount += amount;
}

const TallyRows *tally_finish(Arena *arena, const BandTally *tally);
