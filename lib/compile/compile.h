// From a surface and a ledger to a keyed map. No file is touched.
#pragma once

#include "compile/keys/events.h"
#include "compile/seeds/quotas.h"
#include "model/atlas.h"

typedef struct {
    LedgerUpdate update; // for the ledger
    Atlas atlas;         // for the outputs
    Goals goals;
    bool has_source_changes;   // before any edit, a location was issued or has gone
    const EditReport *reports; // one for each of the input's edits
} Compiled;

// The update lasts as long as `scratch`, and the rest as long as `arena`.
bool compile(Arena *arena, Arena *scratch, const CompileInput *input, Compiled *compiled,
             Diagnostics *diags);

// compile() in two halves, for one who tries many edits on the same sources.
typedef struct UneditedMap UneditedMap;

// It leaves out the input's edits. NULL after an error.
UneditedMap *compile_sources(Arena *arena, Arena *scratch, const CompileInput *input,
                             Diagnostics *diags);

// `map` must outlast the copy.
UneditedMap *unedited_map_copy(Arena *arena, Arena *scratch, const UneditedMap *map);

// This uses `map` up.
bool compile_edits(Arena *arena, Arena *scratch, UneditedMap *map, Edits edits, Compiled *compiled,
                   Diagnostics *diags);

// For a surface that could not be painted: reports the faults in its rows' names as well, so that
// one run shows them all.
void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags);
