// What each new location still lacks, by the patterns with --covers.
#pragma once

#include "check/check.h"

typedef struct {
    const Record *record;
    const Record *origin; // that it was split from, or NULL
    uint32_t id;          // as the game has it. NONE if it has none, or the files go by keys
    uint32_t origin_id;
    Strings files; // or a folder, for an entry that may stand in any file there
} MissingPlace;

typedef VEC(MissingPlace) MissingPlaces;

// A location is new unless it is as old as the ledger. It should stand where the one that it was
// split from does or, with none, where nearly all of its kind do.
MissingPlaces missing_places(Arena *arena, const Check *check);

// One warning for each.
void missing_report(MissingPlaces places, Diagnostics *diags);
