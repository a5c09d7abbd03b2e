// The facts that a game needs of a compiled map. lib/geography works them out, in integers, and
// none of them goes into the ledger. Places and locations are indexes into the atlas.
#pragma once

#include "base/diag.h"
#include "model/atlas.h"
#include "model/surface.h"

typedef struct {
    Point label;       // a pixel of the place, far from its outline
    uint32_t terrain;  // an index of `terrain_names`, or NONE
    int32_t elevation; // the mean, in metres, if the map has any
    bool coastal;      // ground with an open border to a sea; a lake does not count
} PlaceFacts;

typedef enum {
    LINK_LAND,
    LINK_RIVER,      // land to land, across a river
    LINK_COAST,      // land to a sea or lake
    LINK_SEA,        // water to water
    LINK_IMPASSABLE, // either end is
    LINK_STRAIT,     // of a border, only where the designer says so, as are the next three
    LINK_BRIDGE,
    LINK_CANAL,
    LINK_CLOSED,
    LINK_TYPE_COUNT,
} LinkType;

static inline const char *link_type_name(LinkType type) {
    static const char *const NAMES[LINK_TYPE_COUNT] = {
        "land", "river", "coast", "sea", "impassable", "strait", "bridge", "canal", "closed"};
    return NAMES[type];
}

// Of a border that no river runs along, and that the designer left alone.
static inline LinkType link_type_of_kinds(Kind a, Kind b) {
    if (a == KIND_IMPASSABLE || b == KIND_IMPASSABLE) {
        return LINK_IMPASSABLE;
    }
    return !kinds_alike(a, b) ? LINK_COAST : a == KIND_LAND ? LINK_LAND : LINK_SEA;
}

typedef struct {
    uint32_t sea; // a location; NONE unless the port's own location is coastal
    Point point;  // a pixel of that sea, which shares a side with the port's own location
} Port;

// A way between two locations that needs no shared border.
typedef struct {
    uint32_t from, to; // from < to. Those that the designer adds may be of any kind
    uint32_t through; // the water, or the ground between waters; NONE only if the designer added it
    Point start, end; // a pixel of `from`, and one of `to`
    LinkType type;    // a strait, a bridge or a canal
} Strait;

typedef VEC(Strait) Straits;

// A stretch of border between two locations, from one meeting of borders to the next, or a ring
// that ends where it starts. On a screen, `left` lies to the left of one who follows its points.
typedef struct {
    uint32_t left, right;  // left < right
    uint32_t first, count; // of its points, at least two
} BorderLine;

// No step from one point of a border or river to the next is longer than this, in x or in y.
enum { LONGEST_LINE_STEP = 127 };

// Every pixel's middle lies on its own side of every line, and lines meet only at their ends.
typedef struct {
    BorderLine *lines; // by `left`, then by `right`
    uint32_t count;
    const Point *points; // in half pixels: the pixel x,y has its middle at 2x + 1, 2y + 1
} BorderLines;

// The points of a line. Those of the lines after it lie elsewhere, and are sent for meanwhile.
static inline const Point *border_points(BorderLines borders, uint32_t line) {
    __builtin_prefetch(borders.points + borders.lines[MIN(line + 8, borders.count - 1)].first);
    return borders.points + borders.lines[line].first;
}

// What may break a game.
typedef enum {
    MAP_WARNING_UNREACHABLE, // land locations that no way leads to
    MAP_WARNING_SCATTERED,   // areas
    MAP_WARNING_OUTSIZED,    // locations
    MAP_WARNING_COUNT,
} MapWarning;

typedef struct {
    DiagId id;
    Level level;
    uint32_t place;
    Point at; // the pixel that its message names: a center, an area's far part, or a sea's neck
} PlaceWarning;

typedef VEC(PlaceWarning) PlaceWarnings;

typedef struct {
    PlaceFacts *facts[LEVEL_COUNT];
    Strings terrain_names; // none if the map has no terrain
    bool has_elevation;
    uint8_t *link_types; // a LinkType for each of the atlas's `neighbors.links`
    Port *ports;         // for each location
    Straits straits;     // by `from`, then by `to`
    Straits
        hand_links; // in that order too: all that the designer set, of any type and on borders too
    int32_t strait_reach;
    BorderLines borders;
    RiverLines rivers;                 // the largest first, each of two points or more
    Elevation heights;                 // not given on a map that was read back
    Indexes warned[MAP_WARNING_COUNT]; // rising
    PlaceWarnings to_review;           // all that the map file does not allow
    bool has_warnings;                 // else they are not known
} Geography;
