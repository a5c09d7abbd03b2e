// A way between two locations that the designer opens, changes or closes.
#pragma once

#include "model/levels.h"

typedef enum {
    HAND_LINK_AUTO, // whatever the map gives
    HAND_LINK_STRAIT,
    HAND_LINK_BRIDGE,
    HAND_LINK_CANAL,
    HAND_LINK_RIVER,
    HAND_LINK_CLOSED,
    HAND_LINK_TYPE_COUNT,
} HandLinkType;

extern const char *const HAND_LINK_NAMES[HAND_LINK_TYPE_COUNT];

typedef struct {
    const char *from, *to; // keys
    HandLinkType type;
} HandLink;

typedef VEC(HandLink) HandLinks;

// What a link of that type needs and two such locations lack, as in "a canal joins two waters".
// NULL if it fits them.
const char *hand_link_misfit(HandLinkType type, Kind a, Kind b, bool share_border);
