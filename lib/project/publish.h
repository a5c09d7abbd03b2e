// Turns a compiled map into the files of the output folder.
#pragma once

#include "base/transaction.h"
#include "compile/atlas.h"
#include "ledger/ledger.h"
#include "source/map_file.h"

// Reports each output that would replace one of the map's own files, or its ledger.
bool publish_check_paths(Arena *arena, const MapFile *map, const char *ledger, const char *folder,
                         Diagnostics *diags);

typedef struct {
    const Atlas *atlas;
    const Ledger *ledger; // that the build leads to. A draft gives NULL, and gets no pack
    const char *folder;
    int threads;
    Memo *memo; // or NULL
} Publication;

// Stages every output but the preview.
bool publish_stage(Arena *arena, Publication publication, Transaction *transaction);

bool publish_preview(Arena *arena, Publication publication, Transaction *transaction);
