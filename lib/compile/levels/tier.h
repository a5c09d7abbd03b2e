// One level of the hierarchy while it is being built from the finished one below.
#pragma once

#include "compile/locations.h"
#include "compile/overrides.h"

typedef struct {
    const Brief *brief;
    const Divisions *divisions;
    const Overrides *overrides;
    const Survey *survey;
    Level level;
    const Place *children;
    uint32_t count;
    const uint32_t *division; // for each child, the nearest on `level` or above, or NONE
    const Pieces *pieces;
    const Locations *locations; // for the tier whose children they are
    Adjacency links;            // between children that may be neighbors in a group
    // A group is known by one of its children, its leader.
    uint32_t *leader;    // for each child; NONE until it has a group
    uint32_t *record_of; // for each leader: its group's record, or NONE
    bool *claimed;       // for each record: a group has it
} Tier;

// The child that holds a point, or NONE off the map.
static inline uint32_t tier_child_at(const Tier *tier, Point point) {
    uint32_t location = runmap_at(&tier->survey->owners, point);
    return location == NONE ? NONE : survey_ancestor(tier->survey, location, tier->level - 1);
}

// The division that is the child's parent, or NULL if the compiler makes that up.
static inline const Division *tier_named_parent(const Tier *tier, uint32_t child) {
    const Division *division =
        tier->division[child] == NONE ? NULL : &tier->divisions->list.items[tier->division[child]];
    return division && division->level == tier->level && division_is_named(division) ? division
                                                                                     : NULL;
}

// The record that held the child, or the ground that a new child was taken from. NONE if none did.
static inline uint32_t tier_old_parent(const Tier *tier, uint32_t child) {
    const Place *place = &tier->children[child];
    uint32_t record = place->record != NONE ? place->record : place->origin;
    return record == NONE ? NONE : ledger_record(tier->brief->ledger, record)->parent;
}

// Whether the record is on the map's last version, on this level, and free to be matched.
static inline bool tier_may_match(const Tier *tier, uint32_t index) {
    const Record *record = ledger_record(tier->brief->ledger, index);
    return record->level == tier->level && !record_is_retired(record) && !tier->claimed[index] &&
           tier->survey->fates[index] != FATE_DORMANT && !brief_redraws(tier->brief, index);
}

static inline void tier_match(Tier *tier, uint32_t leader, uint32_t record) {
    tier->record_of[leader] = record;
    tier->claimed[record] = true;
}
