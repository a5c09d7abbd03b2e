// The ids of a mod that was renumbered, and those that the ledger has for the same locations.
#pragma once

#include "base/diag.h"

// It lies at the top of the mod.
#define GAME_IDS_FILE_NAME "mapc-ids.csv"

typedef struct GameIds GameIds;

typedef struct {
    uint32_t game, ledger;
} IdPair;

typedef VEC(IdPair) IdPairs;

// `pairs` rise by their game ids. The ids from `next` on, which are above all others, go in step.
const GameIds *game_ids_create(Arena *arena, IdPairs pairs, IdPair next);

// The first of those that go in step.
IdPair game_ids_next(const GameIds *ids);

// Gives the `added` ids of the ledger the game's next ones, after that of its `last`.
const GameIds *game_ids_extend(Arena *arena, const GameIds *ids, uint32_t last, Indexes added);

// NULL after an error.
const GameIds *game_ids_read(Arena *arena, const char *path, Diagnostics *diags);

Slice game_ids_write(Arena *arena, const GameIds *ids);

// NONE for an id that has no counterpart. With NULL for `ids`, the same number.
uint32_t game_ids_to_ledger(const GameIds *ids, uint32_t game_id);
uint32_t game_ids_to_game(const GameIds *ids, uint32_t ledger_id);
