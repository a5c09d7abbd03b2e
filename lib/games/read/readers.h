// The steps of an import that several games share.
#pragma once

#include "games/common/game_table.h"
#include "ledger/ledger.h"

// Each of these takes a file's first row.
bool id_definitions_have_header(const CsvReader *csv); // the games' own
bool id_definitions_have_titles(const CsvReader *csv); // in any words, for the same columns
bool id_definitions_begin(const CsvReader *csv);

void id_definitions_read(GameTable *table, const char *path, Slice text, Diagnostics *diags);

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

// For each row, one of its group that has the group's commonest parent. A row with NULL for a group
// is alone, and one with NULL for a parent has no vote.
const uint32_t *commonest_parents(Arena *arena, const char **groups, const char **parents,
                                  uint32_t count);

// A full map of the colors that the picture stores, as 0xrrggbb.
bool read_picture_colors(Arena *arena, const char *path, RunMap *colors, Diagnostics *diags);

// Whether places carry on across the east and west edges.
bool colors_seem_to_wrap(const RunMap *colors);

// Counts each row's pixels and returns a full map of rows. A row that repeats a color gets an
// unused one, so that its id stays taken. An unlisted color gets a row like that of its neighbors.
RunMap match_colors(GameTable *table, const char *path, const RunMap *colors, Diagnostics *diags);

// Drops the rows that say again what an earlier one said, as where two files were pasted together.
void drop_repeated_rows(GameTable *table, Diagnostics *diags);

// Nothing that it makes up is in `retired`. A province of several kinds is parted, and so is an
// area of ground and water.
void assign_keys(GameTable *table, const Ledger *retired, Diagnostics *diags);
