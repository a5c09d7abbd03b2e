// The neighbors of places of every level.
#include "loaded.h"

static MapcNeighbor closed_neighbor(const PackColumns *columns, uint32_t at) {
    return (MapcNeighbor){place_of(columns->shut_to.items[at]), columns->shut_len.items[at],
                          columns->shut_px.items[at], MAPC_LINK_CLOSED};
}

// The open and the closed borders are two rising lists, and this is the `nth` of both together.
static MapcNeighbor location_neighbor(const MapcPack *pack, uint32_t location, uint32_t nth) {
    const PackColumns *columns = &pack->columns;
    ListRange open = list_of(columns->link_at.items, location);
    ListRange closed = list_of(columns->shut_at.items, location);
    // How many closed ones stand before it: the first count that leaves none out.
    uint32_t low = nth > list_size(open) ? nth - list_size(open) : 0;
    for (uint32_t high = nth < list_size(closed) ? nth : list_size(closed); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (columns->shut_to.items[closed.first + middle] <
            columns->link_to.items[open.first + nth - middle - 1]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    closed.first += low;
    open.first += nth - low;
    bool is_closed = closed.first < closed.end &&
                     (open.first == open.end ||
                      columns->shut_to.items[closed.first] < columns->link_to.items[open.first]);
    return is_closed ? closed_neighbor(columns, closed.first) : neighbor_of_link(pack, open.first);
}

// Rounded up and at least 1, as the pack has it for locations.
static uint32_t center_distance(const MapcPack *pack, uint32_t from, uint32_t to) {
    Offset offset = offset_of_centers(pack, from, to);
    uint64_t square = (uint64_t)offset.x * offset.x + (uint64_t)offset.y * offset.y;
    uint64_t below = 0;
    for (uint64_t bit = PACK_MAX_SIDE + 1; bit; bit /= 2) {
        below += (below + bit) * (below + bit) < square ? bit : 0;
    }
    return (uint32_t)below + 1;
}

uint32_t mapc_neighbor_count(const MapcPack *pack, MapcPlace place) {
    uint32_t number = key_number(place);
    if (number < pack->location_count) {
        return list_size(list_of(pack->columns.link_at.items, number)) +
               list_size(list_of(pack->columns.shut_at.items, number));
    }
    return number < pack->place_count
               ? list_size(list_of(pack->columns.near_at.items, number - pack->location_count))
               : 0;
}

MapcNeighbor mapc_neighbor(const MapcPack *pack, MapcPlace place, uint32_t nth) {
    uint32_t number = key_number(place);
    if (nth >= mapc_neighbor_count(pack, place)) {
        return (MapcNeighbor){0};
    }
    if (number < pack->location_count) {
        return location_neighbor(pack, number, nth);
    }
    size_t at = pack->columns.near_at.items[number - pack->location_count] + nth;
    const uint32_t *fields = &pack->columns.nearby.items[NEARBY_FIELD_COUNT * at];
    uint32_t to = fields[NEARBY_END] & NEARBY_PLACE_MASK;
    return (MapcNeighbor){place_of(to), fields[NEARBY_BORDER], center_distance(pack, number, to),
                          (MapcLink)(fields[NEARBY_END] >> NEARBY_LINK_SHIFT)};
}
