// Works out the revision that joins two heads. Private to merge.h's functions.
//
// Replay weaves two branches together in an order that means nothing. So the join decides what
// each record should be from what each side made of their common past, and states that wherever
// the weave comes out otherwise.
#pragma once

#include "ledger/merge.h"
#include "ledger/state.h"

typedef struct {
    uint32_t heads[SIDE_COUNT];
    const MergeTerms *terms;
    const History *picked; // of a cherry-pick: theirs. Both heads are then ours
} JoinRequest;

// One key, as each of the three had it. Any may be NULL.
typedef struct {
    const Record *base;
    Record *sides[SIDE_COUNT];
    bool doubled;    // the join retires it
    bool needs_heir; // the nearest live place
} Versions;

typedef struct {
    Arena *arena;
    const MergeTerms *terms;
    Ledger *base, *sides[SIDE_COUNT]; // all measured alike
    Side lead;                        // the one that holds where both did something
    Records woven;                    // as replay leaves them
    Ledger *joined;                   // starts as the weave, and is changed to what it should be
    VEC(Versions) versions;           // by joined record
    Issuer issuer;
    Merged *merged;
    Diagnostics *diags;
} Join;

// Gives the revision's events, and adds its rulings to `merged`.
bool join_heads(Arena *arena, const History *history, const JoinRequest *request, Merged *merged,
                Slice *events, Diagnostics *diags);

// Adds a record that the weave lacks. Pointers to the joined records and versions do not last.
void join_add(Join *join, Record record, Versions versions);

// The record as the trunk has it, or NULL.
const Record *join_published(const Join *join, const Record *record);

// The steps, in their order.

// Of a cherry-pick: leaves of theirs only what was picked, and adds the places that it made.
void join_picked_records(Join *join);

// Settles the keys that both sides issued. Afterwards both versions of a key are of one place.
bool join_twins(Join *join);

// Gives each record the facts that follow from its versions.
void join_facts(Join *join);

// Adds up what both sides did to ground that is set by hand, and to a place that one rekeyed.
void join_edits(Join *join);

// Of a cherry-pick: turns references to keys that were left behind to others.
void join_picked_references(Join *join);

// Where both sides made locations for the same ground or the same count, retires those of the side
// that does not lead.
void join_doubles(Join *join);

// Gives each record an id and a color that no other has.
void join_numbers(Join *join);

// Finds the heirs that are needed, and makes every chain of heirs and shares end.
void join_heirs(Join *join);

// The events that turn those records, and the quotas of `weave`, into the joined ones.
Slice join_events(const Join *join, Records woven, const Ledger *weave);

// Of a cherry-pick: adds the events of its links, and of the lines that it applied.
void join_picked_edits(const Join *join, Text *events);
