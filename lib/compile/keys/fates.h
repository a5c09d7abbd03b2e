// Decides what becomes of each key in the ledger. The stages before only tell what they found.
#pragma once

#include "compile/claims/claims.h"
#include "compile/input/overrides.h"
#include "compile/keys/keys.h"

typedef enum {
    FATE_UNCHANGED, // a place carries it on, or it was retired before
    FATE_DORMANT,
    FATE_EDITED, // an edit retired it, and gave the reason
    // The rest are reasons to retire.
    FATE_GONE,
    FATE_PAINTED_OVER,
    FATE_CROPPED,
    FATE_THINNED,
    FATE_REDRAWN,
    FATE_JOINED,
    FATE_MERGED,
    FATE_RENAMED,
    FATE_COUNT,
} Fate;

typedef struct {
    const PaintedMatch *painted;
    const Pieces *pieces;
    const Slivers *slivers;
    const Claims *claims;
    const Overrides *overrides;
    const bool *planted; // by record
    const KeyedMap *keyed;
} FateEvidence;

// One for each record.
Fate *fates_decide(Arena *arena, const CompileInput *input, FateEvidence evidence);

// The place that takes over from a record that is retiring, or NONE.
uint32_t heir_find(const MatchedMap *map, const Record *record);
