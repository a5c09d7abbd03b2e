// One line of a revision, to and from its text. docs/ledger.md describes the format.
#pragma once

#include "ledger/facts.h"
#include "model/frame.h"
#include "model/hand_link.h"

typedef enum {
    EVENT_NEW,
    EVENT_SET,
    EVENT_RETIRE,
    EVENT_QUOTA,
    EVENT_CANVAS,
    EVENT_OVERRULE, // in a merge: the merges that only its second parent made state nothing
    EVENT_LINK,
    EVENT_EDIT,
    EVENT_TYPE_COUNT,
} EventType;

// A number that the designer asked for, as it stood when it was last met.
typedef struct {
    const char *subject; // a kind, the "level/key" of a target, or one of the settings below
    uint32_t count;      // 0 if none is asked for
    int64_t scale;       // the mass of a thousand locations
} Quota;

typedef VEC(Quota) Quotas;

#define PROVINCE_SIZE_QUOTA "province_size"
#define RULES_QUOTA "rules"
#define MIN_AREA_QUOTA "min_area"
#define SEA_COAST_QUOTA "sea_coast"

// A ledger with outlines records these settings too, to tell when one has changed.
#define WANDER_QUOTA "wander"
#define MIN_PIXELS_QUOTA "min_pixels"
#define ISLAND_PIXELS_QUOTA "island_pixels"
#define ISLAND_REACH_QUOTA "island_reach"

// A line of the edits file. It is known by its words, and by how many equal lines come before it.
typedef struct {
    const char *words;
    uint32_t repeat;
    uint32_t revision; // in ledger_edits(): the one that has it
} AppliedEdit;

typedef VEC(AppliedEdit) AppliedEdits;

typedef struct {
    EventType type;
    Level level; // these four for a new, set or retire event
    const char *key;
    FactSet stated;
    Facts facts;
    Quota quota;
    Frame frame;
    HandLink link;
    AppliedEdit edit;
} Event;

// Adds the event's fields, the closing brace and a line feed. The revision supplies the opening.
void event_write(Text *text, const Event *event);

// The value of one fact, as JSON.
const char *fact_text(Arena *arena, const Facts *facts, Fact fact);

// Such as `id 4 -> 9, name null -> "Ankara"`. Without `before`, only the values after.
const char *facts_describe(Arena *arena, const Facts *before, const Facts *after, FactSet which);

// Ends each fault that a newer version of mapc would explain.
#define EVENT_NOT_KNOWN " that this version does not know"

// Reads a whole line. Returns what is wrong with it, or NULL.
const char *event_read(Arena *arena, Slice line, Event *event);
