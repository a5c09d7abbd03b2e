// The lists by which the games tell water and wasteland from land.
#pragma once

#include "games/common/game_table.h"

typedef struct {
    Game game;
    Side side;
    const char *name;
    Kind kind;
    bool is_usual; // the list that a location of that kind goes in, unless it came in another
} KindList;

// Ended by one with no name.
extern const KindList KIND_LISTS[];

// NULL if the game has none of that name in that file.
const KindList *kind_list_find(Game game, Side side, const char *name);

// For each row, the kind that the lists give it. Water counts before wasteland. `unknown` may be
// NULL.
Kind *kinds_listed(const GameTable *table, const GameFiles *files, Diagnostics *unknown);

// For each value of the map, whether it is ground beside a sea or a sea beside ground.
bool *kinds_coastal(Arena *arena, const RunMap *map, const Kind *kinds, uint32_t count);
