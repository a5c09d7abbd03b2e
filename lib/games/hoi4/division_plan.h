// What is to become of the states, or of the strategic regions. The steps of their export share it.
#pragma once

#include "games/hoi4/divisions.h"
#include "games/write/groups.h"

// One of the level's groups, be it old or new.
typedef struct {
    uint32_t id;
    GameFile *file;
    uint32_t entry;  // its index in the file's script, which outlasts edits
    uint32_t place;  // also of a part. NONE if the map has none for it
    const char *key; // of that place, for the mark of a new one
    bool is_part;
    uint32_t kinds[KIND_COUNT]; // how many members of each it has afterwards
    uint32_t largest;           // the row of the largest of them on ground, or NONE
} PlannedDivision;

typedef struct {
    GameExport *job;
    Hoi4DivisionKind kind;
    const Hoi4DivisionForm *form;
    Hoi4Divisions old; // the first of the groups, under the same indexes
    GroupLevel level;
    PlannedDivision *divisions; // by group
} DivisionPlan;

// Decides where each province goes, and edits nothing. `states` is NULL for the states themselves.
DivisionPlan *division_plan(const ExportTree *tree, const DivisionPlan *states);

// `name = { ... }` around whole lines.
const char *division_block(Arena *arena, const char *name, const char *lines);

// `1939.1.1 = { ... }`
bool state_entry_is_dated(const ScriptEntry *entry);

// Victory points and buildings go with their province. This applies the edits of the states' files.
void state_carry_entries(const DivisionPlan *states);

// Supply areas, airports.txt and rocketsites.txt.
void state_write_lists(const DivisionPlan *states);

// The group that has the row afterwards or, if it has retired, its heir. Else NONE.
static inline uint32_t division_of_heir(const DivisionPlan *plan, uint32_t row) {
    uint32_t location = export_live_location(plan->job, row);
    return plan->level.members.items[location == NONE ? row : plan->job->row_of[location]].to;
}
