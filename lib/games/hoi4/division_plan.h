// What is to become of the states, or of the strategic regions. The steps of their export share it.
#pragma once

#include "games/hoi4/divisions.h"
#include "games/hoi4/hoi4.h"
#include "games/write/groups.h"

// One of the level's groups, be it old or new.
typedef struct {
    uint32_t id;
    GameFile *file;
    uint32_t entry;  // its index in the file's script, which outlasts edits
    uint32_t place;  // also of a part. NONE if the map has none for it
    const char *key; // as its mark has it
    const char *name_key;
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

// Between groups_add() and groups_decide(): where the game cannot have a province as the map does.
void division_adjust_members(DivisionPlan *plan, const DivisionPlan *states);

// The place that holds a row's location, made up or not. NONE for a placeholder.
uint32_t division_place_on_map(const DivisionPlan *plan, uint32_t row, Level level);

// The place that has or had that key, or NONE.
uint32_t division_place_of_key(const DivisionPlan *plan, const char *key);

// The name of the group for the other kind of ground in the area of that key.
const char *division_part_name(Arena *arena, const char *key);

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
    uint32_t live = hoi4_live_row(plan->job, row);
    return plan->level.members.items[live == NONE ? row : live].to;
}
