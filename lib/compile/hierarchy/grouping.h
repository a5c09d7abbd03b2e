// One level of the hierarchy while it is being built from the finished one below.
#pragma once

#include "compile/hierarchy/hierarchy.h"

typedef struct {
    const CompileInput *input;
    const Divisions *divisions;
    const Pieces *pieces;
    const Claims *claims;
    const Overrides *overrides;
    const Locations *locations;
    const MatchedMap *map; // up to the level below
    Level level;
    const Place *children;
    uint32_t count;
    const Record **old_parent; // for each child
    const Division **division; // for each child, the nearest on `level` or above, or NULL
    Adjacency links;           // between children that may be neighbors in a group
    // A group is known by one of its children, its leader.
    uint32_t *leader;         // for each child; NONE until it has a group
    const Record **record_of; // for each leader: its group's record, or NULL
    bool *matched;            // for each record: a group has it
    const char **under;       // for each child: that fact, if its parent is set by hand
    struct {
        int64_t pixels, locations;
    } totals[2]; // of water, and of ground
} Grouping;

// The child that holds a point, or NONE off the map.
static inline uint32_t grouping_child_at(const Grouping *grouping, Point point) {
    return matched_at(grouping->map, point, grouping->level - 1);
}

// The division that is the child's parent, or NULL if the compiler makes that up.
static inline const Division *grouping_named_parent(const Grouping *grouping, uint32_t child) {
    const Division *division = grouping->division[child];
    return division && division->level == grouping->level && division_is_named(division) ? division
                                                                                         : NULL;
}

// The record that held the child, or the ground that a new child was taken from. NULL if none did.
static inline const Record *grouping_old_parent(const Grouping *grouping, uint32_t child) {
    return grouping->old_parent[child];
}

// Whether the record is on the map's last version, on this level, and free to be matched.
static inline bool grouping_may_match(const Grouping *grouping, const Record *record) {
    return record && record->level == grouping->level && !record_is_retired(record) &&
           !grouping->matched[record->index] && !grouping->claims->division_of[record->index] &&
           !input_redraws(grouping->input, record);
}

static inline void grouping_match(Grouping *grouping, uint32_t leader, const Record *record) {
    grouping->record_of[leader] = record;
    grouping->matched[record->index] = true;
}

// Whether this is the ledger's first build by the rules that it has now.
static inline bool grouping_has_new_rules(const Grouping *grouping) {
    return !input_setting_holds(grouping->input, RULES_QUOTA,
                                (uint32_t)grouping->input->map->rules);
}

// The mean size of a location of ground, or of water, times `factor`.
static inline int64_t grouping_usual_size(const Grouping *grouping, bool ground, int64_t factor) {
    return factor * grouping->totals[ground].pixels / MAX(grouping->totals[ground].locations, 1);
}

// Before all else: gives each member whose parent was set by hand that parent's division, or else
// a leader and no division.
void held_members_place(Arena *arena, Grouping *grouping);

// Matches those that have no key by hand: to the record with their slug, else by center. So a
// renamed province keeps its key. They have their leaders already.
void named_provinces_match(Arena *arena, Grouping *grouping);

// On the level of areas, once the named ones have their leaders.
void named_waters_match(Arena *arena, Grouping *grouping);

// Gives a leader to each child that has none. The ledger's groups keep their members and their
// keys; the rest is clustered. `resize` splits the groups that are too large.
void made_up_group(Arena *scratch, Grouping *grouping, bool resize);

// Each has an entry for every child.
typedef struct {
    const Record **records;  // the made-up group that it was in and may stay in, or NULL
    bool *moved;             // an override holds it there
    const uint32_t *domains; // its kind and its division, as one number
} FormerGroups;

// With outlines: takes from their former groups those children that an edit has parted from them.
void members_keep(Arena *arena, const Grouping *grouping, const FormerGroups *former);

// Disjoint sets of the locations that touch within one domain, over drawn lines too.
uint32_t *members_landmasses(Arena *arena, const Grouping *grouping, const uint32_t *domains);

// For each record, a child that shows where it has gone, or NONE: the one at its center, unless
// twice as much of its ground lies under another named parent, or under none.
uint32_t *members_main(Arena *arena, const Grouping *grouping);
