// The map as a build found it, with each place matched to its record if it has one.
#pragma once

#include "base/runmap.h"
#include "ledger/ledger.h"

typedef struct {
    uint32_t record;      // NONE for a new place
    uint32_t origin;      // of a new place: a record, or NONE
    uint32_t parent;      // in the level above; NONE on the top level
    const char *key;      // set where the sources decide it
    const char *stem;     // for a key that has to be made up, or NULL
    const char *slug;     // a key that it would like, if that is free
    const char *landmark; // the name of the best one that it holds, or NULL
    uint32_t rank;        // of that, from 1
    // survey_issue() adds parent, color and origin, and the id unless the sources gave one.
    Facts facts;
} Place;

// What becomes of a record that no place is matched to.
typedef enum {
    FATE_GONE,
    FATE_PAINTED_OVER,
    FATE_CROPPED,
    FATE_THINNED,
    FATE_REDRAWN,
    FATE_JOINED,
    FATE_MERGED,
    FATE_RENAMED,
    FATE_DORMANT, // the only one that is not retirement
    FATE_COUNT,
} Fate;

typedef struct {
    Level level;
    const char *key;
} Reservation;

typedef struct {
    Frame frame;
    RunMap owners;                  // a full map of locations
    VEC(Place) places[LEVEL_COUNT]; // by the reading order of their centers
    Fate *fates;                    // by record
    VEC(Quota) quotas;              // those that changed
    VEC(Reservation) reserved;      // keys of names that were never painted
    Indexes painted_colors;         // in the sources, used or not
    uint32_t last_painted_id;       // the highest in the sources
} Survey;

// The place of `level` that holds a location, or NONE if the map has no such level.
static inline uint32_t survey_ancestor(const Survey *survey, uint32_t location, Level level) {
    uint32_t place = location;
    for (Level below = LEVEL_LOCATION; below < level && place != NONE; below++) {
        place = survey->places[below].items[place].parent;
    }
    return place;
}

// Gives every place its key, id, color and origin: its record's, or new ones.
void survey_issue(Arena *arena, const Ledger *ledger, Survey *survey);

// The place that takes over from a record that is retiring, or NONE.
uint32_t survey_heir(const Survey *survey, const Record *record);

// The events that bring the ledger up to an issued survey. Empty if it is up to date.
Slice survey_events(Arena *arena, const Ledger *ledger, const Survey *survey, bool canvas_changed);

// How far from a retired record's center its heir may lie.
static inline int64_t heir_reach(const Record *record) {
    return 4 * floor_sqrt(record->facts.size) + 8;
}
