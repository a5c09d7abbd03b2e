// The rules that all the games have. Each game's own are in its folder.
#pragma once

#include "games/rules/mod_map.h"

// The definitions, the picture, the lists of kinds and the adjacencies.
void check_common_rules(ModMap *map);

// For a game that counts its rows from 0: no id is missing, and each row has `fewest` to `most`
// cells.
void check_numbered_rows(ModMap *map, uint32_t fewest, uint32_t most);

// The row that a word in a script means. If there is none, that is a breach of its `holder`.
uint32_t check_reference(ModMap *map, const char *holder, const char *word, Where where);

// Every word of a block, or of a RANGE, in that way. Returns the rows.
Indexes check_references(ModMap *map, const char *holder, const ScriptEntry *block);

// The picture is the kind of file that the game reads, and each of its colors has a row.
void check_picture(ModMap *map);
