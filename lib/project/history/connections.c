#include "project/history/connections.h"

#include "base/table.h"
#include "model/adjacency.h"

// One of the two maps, as it looks at the other.
typedef struct {
    const Atlas *atlas, *other_atlas;
    const Geography *geography, *other_geography; // both NULL unless both are known
    const uint32_t *in_other;                     // by location, or NONE
    ConnectionFate alone;                         // the fate of what the other map lacks
} ComparedMap;

static const char *location_key(const Atlas *atlas, uint32_t location) {
    return location == NONE ? NULL : atlas->places[LEVEL_LOCATION][location].key;
}

// Both maps come upon a change, and the older one notes it.
static void note_if_changed(Arena *arena, const ComparedMap *map, ConnectionList *lists,
                            Connection connection) {
    if (map->alone == CONNECTION_LOST && !string_equal(connection.from, connection.to)) {
        PUSH(arena, lists[CONNECTION_CHANGED], connection);
    }
}

static void compare_links(Arena *arena, const ComparedMap *map, uint32_t location,
                          Connections *found) {
    Adjacency neighbors = map->atlas->neighbors;
    FOR_LINKS (link, neighbors, location) {
        if (link->to < location || map->in_other[link->to] == NONE) {
            continue;
        }
        Connection pair = {location_key(map->atlas, location),
                           .second = location_key(map->atlas, link->to)};
        uint32_t other = adjacency_find(map->other_atlas->neighbors, map->in_other[location],
                                        map->in_other[link->to]);
        if (other == NONE) {
            PUSH(arena, found->lists[CONNECTION_NEIGHBORS][map->alone], pair);
        } else if (map->geography) {
            pair.from = link_type_name(map->geography->link_types[link - neighbors.links]);
            pair.to = link_type_name(map->other_geography->link_types[other]);
            note_if_changed(arena, map, found->lists[CONNECTION_LINK], pair);
        }
    }
}

static void compare_port(Arena *arena, const ComparedMap *map, uint32_t location,
                         ConnectionList *lists) {
    const char *key = location_key(map->atlas, location);
    const char *sea = location_key(map->atlas, map->geography->ports[location].sea);
    const char *other =
        location_key(map->other_atlas, map->other_geography->ports[map->in_other[location]].sea);
    if (sea && other) {
        note_if_changed(arena, map, lists, (Connection){key, NULL, sea, other});
    } else if (sea) {
        PUSH(arena, lists[map->alone], (Connection){key, sea, NULL, NULL});
    }
}

static uint64_t pair_number(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static void compare_straits(Arena *arena, const ComparedMap *map, ConnectionList *lists) {
    const Strait *others = map->other_geography->straits.items;
    Table by_ends = {.arena = arena};
    for (uint32_t i = 0; i < map->other_geography->straits.count; i++) {
        table_add_number(&by_ends, pair_number(others[i].from, others[i].to), i);
    }
    FOR_EACH (strait, map->geography->straits) {
        Connection pair = {location_key(map->atlas, strait->from),
                           .second = location_key(map->atlas, strait->to)};
        uint32_t from = map->in_other[strait->from];
        uint32_t to = map->in_other[strait->to];
        uint32_t other =
            from == NONE || to == NONE ? NONE : table_get_number(&by_ends, pair_number(from, to));
        if (other == NONE) {
            PUSH(arena, lists[map->alone], pair);
        } else {
            pair.from = location_key(map->atlas, strait->through);
            pair.to = location_key(map->other_atlas, others[other].through);
            note_if_changed(arena, map, lists, pair);
        }
    }
}

static void compare_with(Arena *arena, const StoredMap *one, const StoredMap *other,
                         ConnectionFate alone, Connections *found) {
    uint32_t count = one->atlas.counts[LEVEL_LOCATION];
    uint32_t *in_other = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        in_other[i] = atlas_find(&other->atlas, LEVEL_LOCATION, location_key(&one->atlas, i));
    }
    ComparedMap map = {&one->atlas, &other->atlas, .in_other = in_other, .alone = alone};
    if (found->known[CONNECTION_STRAIT]) {
        map.geography = one->geography;
        map.other_geography = other->geography;
        compare_straits(arena, &map, found->lists[CONNECTION_STRAIT]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (in_other[i] != NONE) {
            compare_links(arena, &map, i, found);
        }
        if (in_other[i] != NONE && map.geography) {
            compare_port(arena, &map, i, found->lists[CONNECTION_PORT]);
        }
    }
}

// A pack may leave its geography out, and then tells no link's type.
static bool has_geography(const StoredMap *map) {
    if (!map->geography) {
        return false;
    }
    MapcNeighbor first = mapc_neighbor(map->pack, mapc_place(map->pack, MAPC_LOCATION, 0), 0);
    return !first.place.handle || first.link != MAPC_LINK_UNKNOWN;
}

Connections connections_compare(Arena *arena, const StoredMap *older, const StoredMap *newer) {
    Connections found = {0};
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        found.known[type] =
            type == CONNECTION_NEIGHBORS || (has_geography(older) && has_geography(newer));
    }
    compare_with(arena, older, newer, CONNECTION_LOST, &found);
    compare_with(arena, newer, older, CONNECTION_GAINED, &found);
    return found;
}
