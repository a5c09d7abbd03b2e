// The steps of nesting_write().
#pragma once

#include "games/nested/nesting.h"

// Each key of a level has one name for its block, which no later key takes from it.
typedef struct {
    Table records;      // by name
    const char **names; // by record
} KeyNames;

KeyNames key_names_create(const Nesting *nesting, Level level);

// The key that a block's name stands for, or else that name.
const char *key_of_name(const Nesting *nesting, const KeyNames *keys, const char *name);

// Sets the level's `names`, once its groups or, for locations, those above are decided.
void nesting_name_blocks(Nesting *nesting, Level level, const KeyNames *keys);

// Changes the tree, so that no kept parent mixes sea with other kinds anew.
void nesting_part_kinds(Nesting *nesting);

// Finds a group for each member whose parent on the map cannot serve.
void nesting_choose_parents(Nesting *nesting, GroupLevel *level);

void nesting_edit_blocks(Nesting *nesting);

void nesting_localise(const Nesting *nesting);

// How many rows or groups there are.
static inline uint32_t nesting_count(const Nesting *nesting, Level level) {
    return level == LEVEL_LOCATION ? nesting->job->table.rows.count
                                   : nesting->levels[level].groups.count;
}

// Whether the game has a place for the row's kind.
static inline bool nesting_takes_row(const GameExport *job, const NestingForm *form, uint32_t row) {
    return !form->only_land || export_source(job, row)->kind == KIND_LAND;
}
