// The hierarchy as a game is to have it.
#pragma once

#include "games/write/game_export.h"

typedef struct {
    GameExport *job;
    uint32_t *parents[LEVEL_COUNT]; // by place; NONE where the game lists it nowhere
} ExportTree;

// Sets `parents`, which a game may then change.
ExportTree export_tree_create(GameExport *job);

// The place on the level `wanted` that holds a place of `level`. NONE if there is none, and for
// NONE.
uint32_t export_tree_ancestor(const ExportTree *tree, Level level, uint32_t place, Level wanted);
