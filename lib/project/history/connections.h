// What changed between two maps in the ways that lead from one location to another.
#pragma once

#include "ledger/ledger.h"
#include "output/packing/unpack.h"

typedef enum {
    CONNECTION_NEIGHBORS,
    CONNECTION_LINK, // the type of link between two neighbors, or a bridge or canal
    CONNECTION_STRAIT,
    CONNECTION_PORT,
    CONNECTION_TYPE_COUNT,
} ConnectionType;

typedef enum {
    CONNECTION_LOST,
    CONNECTION_GAINED,
    CONNECTION_CHANGED,
    CONNECTION_FATE_COUNT,
} ConnectionFate;

// A link comes and goes with its neighbors.
static inline bool connection_may_be(ConnectionType type, ConnectionFate fate) {
    return fate == CONNECTION_CHANGED ? type != CONNECTION_NEIGHBORS : type != CONNECTION_LINK;
}

typedef struct {
    // Two locations' keys, the lesser first. Of a port: its location and, unless it changed, its
    // sea.
    const char *first, *second;
    // Of one that changed: the link's type or what the strait leads through, either of which may
    // be NULL, or the port's sea.
    const char *from, *to;
} Connection;

typedef VEC(Connection) ConnectionList;

typedef struct {
    bool known[CONNECTION_TYPE_COUNT];
    ConnectionList lists[CONNECTION_TYPE_COUNT][CONNECTION_FATE_COUNT]; // each by its keys
} Connections;

// Tells of every strait, and of the rest among the locations that both maps have. Unless both have
// a geography, only neighbors are known, and only the atlases' neighbors and their locations'
// keys, ids and colors are used.
Connections connections_compare(Arena *arena, const StoredMap *older, const StoredMap *newer);

// What two ledgers know of links: those that were set by hand. One that only passed to a heir has
// not changed.
void connections_add_hand_links(Arena *arena, const Ledger *older, const Ledger *newer,
                                Connections *found);
