// HOI4's states and strategic regions, as a mod's files have them. Both are a block with an id and
// a list of provinces, and are called divisions here.
#pragma once

#include "games/common/game_table.h"

typedef enum { HOI4_STATES, HOI4_REGIONS } Hoi4DivisionKind;

typedef struct {
    const char *folder, *block;
    const char *title;    // in a message
    const char *name_key; // its usual localisation key, before the id
    Level level;          // that it has on the map
} Hoi4DivisionForm;

extern const Hoi4DivisionForm HOI4_DIVISION_FORMS[2];

typedef struct {
    GameFile *file;
    const ScriptEntry *block;
    uint32_t id;          // 0 if it has none
    const char *name_key; // such as "STATE_7", or NULL
    Indexes rows;         // all that it lists, those too that an earlier one has
    const char *key;      // of its place on the map, such as "state_7". NULL if it has no id
    bool is_marked;       // an export made it, and gave that key in a comment
    bool is_part;         // it holds those of an area that are, unlike the others, (im)passable
} Hoi4Division;

typedef struct {
    VEC(Hoi4Division) list;
    uint32_t *of_row; // the first in `list` that has it, or NONE
} Hoi4Divisions;

// The result holds until edits are next applied to those files.
Hoi4Divisions hoi4_divisions(Mod *mod, const GameTable *table, Hoi4DivisionKind kind);

// The id of the row's state or region, or 0.
static inline uint32_t hoi4_division_id(const Hoi4Divisions *divisions, uint32_t row) {
    uint32_t index = divisions->of_row[row];
    return index == NONE ? 0 : divisions->list.items[index].id;
}

// The comment by which later exports and imports know the place that a division was made for.
// It has the id, so that a copy of the file is not taken for the same place.
const char *hoi4_division_mark(Arena *arena, Hoi4DivisionKind kind, uint32_t id, bool is_part);

bool hoi4_is_impassable(const Hoi4Division *state);
