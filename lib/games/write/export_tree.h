// The hierarchy as a game is to have it.
#pragma once

#include "games/write/game_export.h"

typedef struct {
    GameExport *job;
    uint32_t *parents[LEVEL_COUNT]; // by place; NONE where the game lists it nowhere
} ExportTree;

// Sets `parents`, which a game may then change.
ExportTree export_tree_create(GameExport *job);
