// What the four calls of build.h are made of.
#pragma once

#include "ledger/ledger.h"
#include "source/settings/map_file.h"

typedef struct {
    const History *history; // as it is on disk
    const char *folder;     // of the outputs, and not of a draft
    bool would_append;
    bool is_draft; // which issues nothing, and so is only warned
} LossCheck;

void ledger_loss_check(Arena *arena, LossCheck check, Diagnostics *diags);

// By the bounds if the ledger and the map both have them, else by the map's "canvas". A canvas of
// another size with neither is an error, as is another projection, and every change is a warning.
bool reframe(Arena *arena, const Ledger *ledger, const MapFile *map, Canvas canvas, Frame *frame,
             Diagnostics *diags);
