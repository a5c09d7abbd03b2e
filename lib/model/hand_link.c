#include "model/hand_link.h"

const char *const HAND_LINK_NAMES[HAND_LINK_TYPE_COUNT] = {"auto",  "strait", "bridge",
                                                           "canal", "river",  "closed"};

const char *hand_link_misfit(HandLinkType type, Kind a, Kind b, bool share_border) {
    if (type == HAND_LINK_AUTO || type == HAND_LINK_CLOSED) {
        return NULL;
    }
    if (a == KIND_IMPASSABLE || b == KIND_IMPASSABLE) {
        return "no way leads into impassable ground";
    }
    bool both_land = a == KIND_LAND && b == KIND_LAND;
    switch (type) {
    case HAND_LINK_STRAIT:
        return kinds_alike(a, b) ? NULL : "a strait joins land to land, or water to water";
    case HAND_LINK_BRIDGE:
        return both_land ? NULL : "a bridge joins two land locations";
    case HAND_LINK_RIVER:
        return both_land && share_border ? NULL : "a river runs between land that shares a border";
    default:
        return NULL;
    }
}
