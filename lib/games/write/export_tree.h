// The hierarchy as a game is to have it.
#pragma once

#include "base/sort.h"
#include "games/write/game_export.h"

typedef struct {
    GameExport *job;
    uint32_t *parents[LEVEL_COUNT]; // by place; NONE where the game lists it nowhere
    Buckets children[LEVEL_COUNT];  // by place, from LEVEL_PROVINCE up
} ExportTree;

// Sets `parents`, which a game may then change.
ExportTree export_tree_create(GameExport *job);

// Sets `children`. A place that holds no location is left out.
void export_tree_gather(ExportTree *tree);

// The words of a place's children.
Strings export_tree_words(const ExportTree *tree, Level level, uint32_t place);
