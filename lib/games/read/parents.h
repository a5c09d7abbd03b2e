// Names the parents of rows, from a game's scripts. A place that has two stays in the first.
#pragma once

#include "games/common/game_table.h"

// NULL for NO_CONTINENT.
const char *entry_place_name(const GameTable *table, const ScriptEntry *entry);

// Makes the block the parent, on `level`, of the locations that it lists.
void name_parent_of_members(GameTable *table, const ScriptEntry *block, Level level,
                            Diagnostics *diags);

// The name of the parent of each name on one level.
typedef struct {
    Table index;
    Strings parents;
} ParentNames;

void parent_names_add(ParentNames *parents, const char *child, const char *parent,
                      const ScriptEntry *block, Diagnostics *diags);

// Fills in each row's name on the level above `level`.
void parent_names_apply(const ParentNames *parents, GameTable *table, Level level);
