// The rows that explain a picture's colors, whatever form they were read from.
#pragma once

#include "base/table.h"
#include "games/common/mod.h"
#include "model/id_range.h"
#include "source/text/names.h"

// The columns that the compiler ignores and an export writes back.
typedef enum {
    KEPT_TERRAIN,
    KEPT_COASTAL,  // only where the game's file disagrees with the picture
    KEPT_PROVINCE, // these three: where the game lists it, if our hierarchy cannot
    KEPT_AREA,
    KEPT_CONTINENT,
    KEPT_COUNT,
} KeptColumn;

// As KEPT_CONTINENT: the game lists it in none.
#define LISTED_NOWHERE "-"

struct GameRow {
    SourceRow source;
    const char *kept[KEPT_COUNT]; // or NULL
    const char **others;          // by other column, or NULL
    int64_t pixels;
};

struct GameTable {
    Arena *arena;
    const Game *game;
    Mod *mod; // that it is read from, or NULL
    VEC(GameRow) rows;
    Strings other_columns;
    IdRanges reserved_ids; // that the game keeps for itself, without rows
    Table by_id, by_word;  // as game_table_index() left them
};

static inline GameRow game_row_at(Where where) {
    return (GameRow){.source = {.kind = KIND_LAND, .where = where, .is_location = true}};
}

void game_table_index(GameTable *table);

// The row that a game's file means by a word: an id or a name. Else NONE.
uint32_t game_table_find(const GameTable *table, const char *word);

// The rows in a block of words, or in a RANGE. Words that name none are reported to `unknown`,
// unless that is NULL.
Indexes game_table_members(const GameTable *table, const ScriptEntry *block, Diagnostics *unknown);

// A color that is neither black nor in the table of numbers, to which it is added.
uint32_t spare_color(Table *taken, uint32_t seed);

// Whether a cell is that lower-case word, in any case.
static inline bool game_cell_is(const CsvReader *csv, uint32_t column, const char *word) {
    return string_equal(name_lower(csv->arena, csv_cell(csv, column)), word);
}

// The game's list of that name in that file or, with no name, its first there. Else NULL.
const KindList *kind_list_find(const Game *game, uint32_t file, const char *name);

// For each row, the kind that the lists give it. Water counts before wasteland. `unknown` may be
// NULL.
Kind *game_table_kinds(const GameTable *table, const GameFiles *files, Diagnostics *unknown);
