// Ids that have changed places in some of a mod's files, until the next export into it.
#pragma once

#include "base/diag.h"

// It lies at the top of the mod.
#define ID_SWAPS_FILE_NAME "mapc-renumbered.txt"

typedef struct {
    uint32_t from, to;
} IdMove;

typedef VEC(IdMove) IdMoves;

typedef struct {
    IdMoves moves; // each holds in both directions
    Strings files; // within the mod
} IdSwaps;

bool id_swaps_read(Arena *arena, const char *path, IdSwaps *swaps, Diagnostics *diags);

Slice id_swaps_write(Arena *arena, IdSwaps swaps);
