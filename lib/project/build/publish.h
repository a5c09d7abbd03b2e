// Turns a compiled map into the files of the output folder.
#pragma once

#include "ledger/ledger.h"
#include "model/geography.h"
#include "os/transaction.h"
#include "source/settings/map_file.h"

// Reports each output that would replace one of the map's own files, or its ledger.
bool publish_check_paths(Arena *arena, const MapFile *map, const char *ledger, const char *folder,
                         Diagnostics *diags);

typedef enum {
    OUTPUT_LOCATIONS,
    OUTPUT_HIERARCHY,
    OUTPUT_PREVIEW,
    OUTPUT_PACK,
    OUTPUT_COUNT
} Output;

// Stages one output in `folder`, unless it has no bytes.
bool publish_stage(Arena *arena, const char *folder, Output output, Slice contents,
                   Transaction *transaction);

// Makes and stages the hierarchy and the pack. `ledger` is the one that the build leads to.
bool publish_tables(Arena *arena, const Atlas *atlas, const Geography *geography,
                    const Ledger *ledger, bool is_draft, const char *folder, int threads,
                    Transaction *transaction);
