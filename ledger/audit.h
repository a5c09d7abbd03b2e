// What a newer ledger has lost, changed or reused of what an older one recorded.
#pragma once

#include "ledger/ledger.h"

typedef enum {
    BREACH_REUSED,  // a key, id or color now means something else
    BREACH_REVIVED, // a retired key is back
    BREACH_LOST,
    BREACH_CHANGED,
    BREACH_TYPE_COUNT,
} BreachType;

extern const char *const BREACH_NAMES[BREACH_TYPE_COUNT];

typedef struct {
    BreachType type;
    Level level;
    const char *key;
    const char *detail;
    uint32_t line; // in the newer file, or 0
} Breach;

// One to a key, the worst types first.
typedef VEC(Breach) Breaches;

// For a sound ledger that lacks revisions of `older`. Both are measured in the same frame.
Breaches audit_ledger(Arena *arena, const Ledger *older, const Ledger *newer);

// For a text that is no longer a sound ledger: goes by its lines, as far as they can be read.
Breaches audit_text(Arena *arena, const Ledger *older, Slice newer);

// The places of `older` that have another id in `newer`, although that has the revision which gave
// them the old one. A branch that is only behind is thus not at fault.
Breaches audit_ids(Arena *arena, const Ledger *older, const Ledger *newer);
