// Adopts a finished province map, as a project whose locations are painted by hand.
#pragma once

#include "games/common/game.h"
#include "model/atlas.h"
#include "os/transaction.h"

typedef enum { WRAP_UNSAID, WRAP_YES, WRAP_NO } WrapChoice;

typedef struct {
    const char *picture;
    const char *definitions; // NULL to look beside the picture
    const char *retired;     // or NULL
    const char *folder;
    const Game *game; // NULL to tell by the files
    WrapChoice wrap;
    int threads;
    Rollback *rollback; // or NULL
} ImportOptions;

typedef struct {
    const Game *game;
    Strings read, written; // paths; the map file is written last
    Atlas atlas;           // as the first build will make it
    uint32_t straits, retired;
} ImportResult;

// Writes all or nothing, and replaces no file. A ledger is written only for retired keys.
bool import_run(Arena *arena, const ImportOptions *options, ImportResult *result,
                Diagnostics *diags);
