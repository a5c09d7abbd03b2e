// The whole map as a build found it, with each place matched to its record if it has one.
#pragma once

#include "base/runmap.h"
#include "compile/locations/place.h"

typedef struct {
    RunMap owners;                        // a full map of indexes of locations
    Place *places[LEVEL_COUNT];           // by the reading order of their centers
    const uint32_t *parents[LEVEL_COUNT]; // in the level above. NULL on the top level
    const char **under[LEVEL_COUNT];      // that fact, of each place. NULL on the top level
    uint32_t counts[LEVEL_COUNT];         // there may be no continents
    uint32_t *place_of;                   // by record: in its level, or NONE
} MatchedMap;

static inline uint32_t matched_parent(const MatchedMap *map, Level level, uint32_t place) {
    return map->parents[level] ? map->parents[level][place] : NONE;
}

// The place of `level` that holds a location. NONE for none, or if the map has no such level.
static inline uint32_t matched_ancestor(const MatchedMap *map, uint32_t location, Level level) {
    uint32_t place = location;
    for (Level below = LEVEL_LOCATION; below < level && place != NONE; below++) {
        place = matched_parent(map, below, place);
    }
    return place;
}

// The place of `level` at any point, or NONE.
static inline uint32_t matched_at(const MatchedMap *map, Point point, Level level) {
    return matched_ancestor(map, runmap_at(&map->owners, point), level);
}
