// The kinds and levels of places, as every file and report spells them.
#pragma once

#include "base/text.h"

typedef enum { KIND_LAND, KIND_IMPASSABLE, KIND_SEA, KIND_LAKE, KIND_COUNT } Kind;

typedef enum {
    LEVEL_LOCATION,
    LEVEL_PROVINCE,
    LEVEL_AREA,
    LEVEL_REGION,
    LEVEL_SUBCONTINENT,
    LEVEL_CONTINENT,
    LEVEL_COUNT,
} Level;

extern const char *const KIND_NAMES[KIND_COUNT];
extern const char *const LEVEL_NAMES[LEVEL_COUNT];

// KIND_COUNT or LEVEL_COUNT for any other word.
Kind kind_from_name(Slice name);
Level level_from_name(Slice name);

static inline bool kind_is_ground(Kind kind) {
    return kind == KIND_LAND || kind == KIND_IMPASSABLE;
}

// Whether both are ground, or both water.
static inline bool kinds_alike(Kind a, Kind b) {
    return kind_is_ground(a) == kind_is_ground(b);
}

// Whether a group of that level and kind may hold such a member. A province holds one kind, and an
// area ground or water.
static inline bool kind_fits_group(Kind member, Level level, Kind group) {
    return level == LEVEL_PROVINCE ? member == group
                                   : level > LEVEL_AREA || kinds_alike(member, group);
}

// Whether it matches [a-z0-9_]+.
bool key_is_valid(Slice key);
