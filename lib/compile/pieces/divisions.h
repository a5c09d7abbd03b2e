// The areas of the sources, and the provinces, regions, subcontinents and continents that they
// name.
#pragma once

#include "base/table.h"
#include "model/surface.h"

// Indexes of divisions follow the order of the rows, so they must never break a tie.
typedef struct {
    Level level;
    Kind kind;        // of an area's first row
    const char *name; // or NULL
    const char *key;  // NULL where the ledger decides: unnamed areas, seas and lakes
    bool key_by_hand;
    bool gave_ground; // to the land around it, so it is painted even if no piece is left to it
    bool painted;     // its first row is a hand-painted location
    uint32_t parent;  // the nearest division above, or NONE. It may skip levels
    Where where;
    uint32_t record; // the one that its key claims, or NONE
} Division;

typedef struct {
    VEC(Division) list;
    uint32_t *area_of_row;
    uint32_t *province_of_row; // NONE but for a painted location whose line names one
    Table by_key[LEVEL_COUNT];
} Divisions;

// Reports rows that contradict each other. Without `painted`, the surface has only its rows.
Divisions divisions_gather(Arena *arena, const Surface *surface, bool painted, Diagnostics *diags);

// The division itself or the nearest one above it that is on `level` or higher. NONE if none is.
static inline uint32_t division_from(const Divisions *divisions, uint32_t division, Level level) {
    while (division != NONE && divisions->list.items[division].level < level) {
        division = divisions->list.items[division].parent;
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
const char *key_column(Arena *arena, const Division *division);
