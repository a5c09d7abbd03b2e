#include "project/history/connections.h"

#include "base/sort.h"
#include "base/table.h"
#include "ledger/links.h"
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

// Both maps come upon a change, and the newer one notes it, so that it has today's keys.
static void note_if_changed(Arena *arena, const ComparedMap *map, ConnectionList *lists,
                            Connection connection) {
    if (map->alone == CONNECTION_GAINED && !string_equal(connection.from, connection.to)) {
        PUSH(arena, lists[CONNECTION_CHANGED],
             (Connection){connection.first, connection.second, connection.to, connection.from});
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

static bool is_same_location(const ComparedMap *map, uint32_t location, uint32_t other) {
    return location == NONE || other == NONE ? location == other : map->in_other[location] == other;
}

static void compare_port(Arena *arena, const ComparedMap *map, uint32_t location,
                         ConnectionList *lists) {
    const char *key = location_key(map->atlas, location);
    uint32_t sea = map->geography->ports[location].sea;
    uint32_t other = map->other_geography->ports[map->in_other[location]].sea;
    if (sea != NONE && other == NONE) {
        PUSH(arena, lists[map->alone],
             (Connection){key, location_key(map->atlas, sea), NULL, NULL});
    } else if (sea != NONE && !is_same_location(map, sea, other)) {
        note_if_changed(arena, map, lists,
                        (Connection){key, NULL, location_key(map->atlas, sea),
                                     location_key(map->other_atlas, other)});
    }
}

// A bridge or a canal that comes or goes counts as a link that changed, from or to none.
static void compare_strait(Arena *arena, const ComparedMap *map, const Strait *strait,
                           const Strait *other, Connections *found) {
    Connection pair = {location_key(map->atlas, strait->from),
                       .second = location_key(map->atlas, strait->to)};
    if (!other && strait->type == LINK_STRAIT) {
        PUSH(arena, found->lists[CONNECTION_STRAIT][map->alone], pair);
    } else if (!other) {
        *(map->alone == CONNECTION_LOST ? &pair.from : &pair.to) = link_type_name(strait->type);
        PUSH(arena, found->lists[CONNECTION_LINK][CONNECTION_CHANGED], pair);
    } else if (strait->type != other->type) {
        pair.from = link_type_name(strait->type);
        pair.to = link_type_name(other->type);
        note_if_changed(arena, map, found->lists[CONNECTION_LINK], pair);
    } else if (!is_same_location(map, strait->through, other->through)) {
        pair.from = location_key(map->atlas, strait->through);
        pair.to = location_key(map->other_atlas, other->through);
        note_if_changed(arena, map, found->lists[CONNECTION_STRAIT], pair);
    }
}

static void compare_straits(Arena *arena, const ComparedMap *map, Connections *found) {
    const Strait *others = map->other_geography->straits.items;
    Table by_ends = {.arena = arena};
    for (uint32_t i = 0; i < map->other_geography->straits.count; i++) {
        table_add_number(&by_ends, adjacency_pair(others[i].from, others[i].to), i);
    }
    FOR_EACH (strait, map->geography->straits) {
        uint32_t from = map->in_other[strait->from];
        uint32_t to = map->in_other[strait->to];
        uint32_t other = from == NONE || to == NONE
                             ? NONE
                             : table_get_number(&by_ends, adjacency_pair(from, to));
        compare_strait(arena, map, strait, other == NONE ? NULL : &others[other], found);
    }
}

static uint64_t id_and_color(const AtlasPlace *location) {
    return (uint64_t)location->id << 32 | location->color;
}

// By key or, for a location that was rekeyed, by the id and the color that it kept.
static uint32_t *match_locations(Arena *arena, const Atlas *one, const Atlas *other) {
    const AtlasPlace *locations = one->places[LEVEL_LOCATION];
    const AtlasPlace *others = other->places[LEVEL_LOCATION];
    uint32_t *in_other = arena_nones(arena, one->counts[LEVEL_LOCATION]);
    Table unmatched = {.arena = arena};
    for (uint32_t i = 0; i < one->counts[LEVEL_LOCATION]; i++) {
        in_other[i] = atlas_find(other, LEVEL_LOCATION, locations[i].key);
        if (in_other[i] == NONE && locations[i].id) {
            table_add_number(&unmatched, id_and_color(&locations[i]), i);
        }
    }
    for (uint32_t i = 0; unmatched.count && i < other->counts[LEVEL_LOCATION]; i++) {
        uint32_t twin = table_get_number(&unmatched, id_and_color(&others[i]));
        if (twin != NONE && atlas_find(one, LEVEL_LOCATION, others[i].key) == NONE) {
            in_other[twin] = i;
        }
    }
    return in_other;
}

static void compare_with(Arena *arena, const StoredMap *one, const StoredMap *other,
                         ConnectionFate alone, Connections *found) {
    const uint32_t *in_other = match_locations(arena, &one->atlas, &other->atlas);
    ComparedMap map = {&one->atlas, &other->atlas, .in_other = in_other, .alone = alone};
    if (found->known[CONNECTION_STRAIT]) {
        map.geography = one->geography;
        map.other_geography = other->geography;
        compare_straits(arena, &map, found);
    }
    for (uint32_t i = 0; i < one->atlas.counts[LEVEL_LOCATION]; i++) {
        if (in_other[i] != NONE) {
            compare_links(arena, &map, i, found);
        }
        if (in_other[i] != NONE && map.geography) {
            compare_port(arena, &map, i, found->lists[CONNECTION_PORT]);
        }
    }
}

static ConnectionList sorted_by_keys(Arena *arena, ConnectionList list) {
    const char **keys = NEW_RAW(arena, const char *, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        keys[i] = string_format(arena, "%s %s", list.items[i].first, list.items[i].second);
    }
    const uint32_t *order = sort_by_string(arena, keys, list.count);
    ConnectionList sorted = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        PUSH(arena, sorted, list.items[order[i]]);
    }
    return sorted;
}

static bool has_geography(const StoredMap *map) {
    return map->pack && stored_map_knows(map).links;
}

Connections connections_compare(Arena *arena, const StoredMap *older, const StoredMap *newer) {
    Connections found = {0};
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        found.known[type] =
            type == CONNECTION_NEIGHBORS || (has_geography(older) && has_geography(newer));
    }
    compare_with(arena, older, newer, CONNECTION_LOST, &found);
    compare_with(arena, newer, older, CONNECTION_GAINED, &found);
    ConnectionList *changed = &found.lists[CONNECTION_LINK][CONNECTION_CHANGED];
    *changed = sorted_by_keys(arena, *changed);
    return found;
}

void connections_add_hand_links(Arena *arena, const Ledger *older, const Ledger *newer,
                                Connections *found) {
    const HandLinks sides[] = {links_in_force(arena, newer, ledger_links(older)),
                               links_in_force(arena, newer, ledger_links(newer))};
    const char *unset = HAND_LINK_NAMES[HAND_LINK_AUTO];
    Table by_ends = {.arena = arena};
    uint32_t most = sides[0].count + sides[1].count;
    ConnectionList pairs = {NEW(arena, Connection, most), 0, most};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        FOR_VALUES (link, sides[side]) {
            Slice ends = slice_of(string_format(arena, "%s %s", link.from, link.to));
            uint32_t at = table_add(&by_ends, ends, pairs.count);
            if (at == pairs.count) {
                pairs.items[pairs.count++] = (Connection){link.from, link.to, unset, unset};
            }
            *(side ? &pairs.items[at].to : &pairs.items[at].from) = HAND_LINK_NAMES[link.type];
        }
    }
    ConnectionList changed = {0};
    FOR_VALUES (pair, pairs) {
        if (!string_equal(pair.from, pair.to)) {
            PUSH(arena, changed, pair);
        }
    }
    found->known[CONNECTION_LINK] = ledger_links(newer).count > 0;
    found->lists[CONNECTION_LINK][CONNECTION_CHANGED] = sorted_by_keys(arena, changed);
}
