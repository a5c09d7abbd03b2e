// A place on any level as a build found it, before it has a key.
#pragma once

#include "compile/divisions/divisions.h"

typedef struct {
    const Record *record; // that it carries on. NULL for a new place
    const Record *origin; // that a new place took its ground from, or NULL
    const char *key;      // where the sources decide it
    const char *slug;     // a key that it would like, if that is free
    const char *stem;     // for a key that has to be made up, or NULL
    const char *town;     // the name of the gazetteer's best entry in it, or NULL
    uint32_t rank;        // of that, from 1
    bool untouched; // it is or holds a location with just the outline and barriers of its record
    bool
        by_hand; // a location whose ground is held, or a group without `division` whose members are
    const Division *division; // that gives a group its key, or NULL
    const Record *rekeyed;    // that it carried on until an edit gave it a new key, or NULL
    Facts facts; // without parent, color and origin, and with an id only from the sources
} Place;

// Adds a member's size to its group's, and its town if that is the best so far.
static inline void place_add_member(Place *group, const Place *member) {
    group->facts.size += member->facts.size;
    if (member->town && (!group->town || member->rank < group->rank)) {
        group->town = member->town;
        group->rank = member->rank;
    }
}
