// Gathers the rows of the sources into divisions: their areas, and the provinces, regions,
// subcontinents and continents that they name.
#pragma once

#include "compile/painted/painted_match.h"

typedef struct Division {
    uint32_t index; // follows the order of the rows, so it must never break a tie
    Level level;
    Kind kind;        // of an area's first row
    const char *name; // or NULL
    const char *key;  // NULL where the ledger decides: unnamed areas, seas and lakes
    bool key_by_hand;
    bool painted;            // its first row is a hand-painted location
    struct Division *parent; // the nearest above, or NULL. It may skip levels
    Where where;
    bool is_feature;    // its first row is
    bool only_reserves; // all its rows do: it has no parent, and yields a key that it cannot have
    bool is_quiet;      // no row of it calls for a warning of its own if it covers no pixel
} Division;

typedef struct {
    VEC(Division *) list;
    Division **area_of_row;
    Division **province_of_row; // NULL but for a painted location or a feature that names one
    Table by_key[LEVEL_COUNT];
} Divisions;

// Reports rows that contradict each other. `paint` is NULL if the surface could not be painted.
Divisions divisions_gather(Arena *arena, const PaintedMatch *rows, const RunMap *paint,
                           Diagnostics *diags);

// The division itself or the nearest one above it that is on `level` or higher. NULL if none is.
static inline const Division *division_from(const Division *division, Level level) {
    while (division && division->level < level) {
        division = division->parent;
    }
    return division;
}

static inline bool division_is_named(const Division *division) {
    return division->name || division->key;
}

// Its name, or its key if it has only that.
static inline const char *division_title(const Division *division) {
    return division->name ? division->name : division->key ? division->key : "unnamed";
}

// The column that sets a key by hand for it.
const char *division_key_column(Arena *arena, const Division *division);
