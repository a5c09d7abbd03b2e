// The one list of games. To add one, define its `const Game` in a folder and give it a line here.
#pragma once

#include "games/common/game.h"

#define EACH_GAME(ENTRY)     \
    ENTRY("eu5", EU5_GAME)   \
    ENTRY("ck3", CK3_GAME)   \
    ENTRY("hoi4", HOI4_GAME) \
    ENTRY("eu4", EU4_GAME)   \
    ENTRY("imperator", IMPERATOR_GAME)

// "eu5, ck3, ..., ", as a literal for help texts.
#define GAME_NAME_AND_COMMA(name, game) name ", "
#define GAME_NAMES EACH_GAME(GAME_NAME_AND_COMMA)

#define DECLARE_GAME(name, game) extern const Game game;
EACH_GAME(DECLARE_GAME)
extern const Game OPENGS_FORMAT, TABLE_FORMAT, PICTURE_FORMAT;

// The games, then the formats that are only imported, then NULL.
extern const Game *const GAMES[];

// NULL for any other word.
const Game *game_from_name(const char *name);

// The one with the best evidence, or the first of several. default.map may be empty.
const Game *game_recognize(Arena *arena, Slice definitions, Script default_map);
