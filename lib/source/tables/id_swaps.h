// Ids that have changed places in some of a mod's files, until the next export into it.
#pragma once

#include "base/diag.h"

// It lies at the top of the mod.
#define ID_SWAPS_FILE_NAME "mapc-renumbered.txt"

typedef struct {
    uint32_t from, to;
} IdMove;

typedef VEC(IdMove) IdMoves;

// What an id had, before it was left out.
typedef struct {
    uint32_t id;
    bool is_row;
    const char *text; // its row of the definitions, or the name of a list that it was in
} LeftOut;

typedef VEC(LeftOut) LeftOuts;

typedef struct {
    IdMoves moves; // each holds in both directions
    Strings files; // within the mod
    LeftOuts left_out;
} IdSwaps;

bool id_swaps_read(Arena *arena, const char *path, IdSwaps *swaps, Diagnostics *diags);

Slice id_swaps_write(Arena *arena, IdSwaps swaps);
