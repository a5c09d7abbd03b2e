// Everything that a ledger says about one key.
#pragma once

#include "ledger/ledger.h"

typedef enum {
    MILESTONE_BORN,
    MILESTONE_BORN_AGAIN, // on another branch, or as their merge settled it
    MILESTONE_MOVED,
    MILESTONE_STRAYED,
    MILESTONE_OUTLINED, // by an upgrade
    MILESTONE_RESHAPED,
    MILESTONE_RESIZED,
    MILESTONE_RENAMED,
    MILESTONE_REPARENTED,
    MILESTONE_CONVERTED, // to another kind, or another way of being matched
    MILESTONE_DORMANT,
    MILESTONE_WOKEN,
    MILESTONE_REISSUED,
    MILESTONE_RETIRED,
    MILESTONE_SETTLED,   // a merge chose its origin, reason or heir
    MILESTONE_OVERRULED, // a branch changed or retired it, not knowing that it was retired
    MILESTONE_TYPE_COUNT,
} MilestoneType;

extern const char *const MILESTONE_NAMES[MILESTONE_TYPE_COUNT];

typedef struct {
    MilestoneType type;
    uint32_t revision, line;
    FactSet concerned; // never its shares, nor FACTS_OF_SHAPE
    bool has_before;
    Facts before, after;
    int64_t pixels_before, pixels; // of its outlines, where it was outlined or reshaped
} Milestone;

// The indexes are of records.
typedef struct {
    const Record *record;
    VEC(Milestone) milestones;
    Indexes heirs;     // the chain, from the first
    Indexes inherited; // those whose chain of heirs leads to it
    Indexes offspring; // those whose origin it is
} Life;

// Centers and sizes are measured on the ledger's last canvas.
Life life_of(Arena *arena, const Ledger *ledger, uint32_t record);
