// What the optional sections tell of terrain, ports, straits, border lines and rivers.
#include "loaded.h"

const char *mapc_link_name(MapcLink link) {
    static const char *const NAMES[] = {"",           "land",   "river",  "coast", "sea",
                                        "impassable", "strait", "bridge", "canal", "closed"};
    return (unsigned)link < sizeof NAMES / sizeof *NAMES ? NAMES[link] : "";
}

static MapcPoint point_at(const uint16_t *pairs, size_t index) {
    return (MapcPoint){pairs[2 * index], pairs[2 * index + 1]};
}

MapcPoint mapc_label_point(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->columns.label.count / 2
               ? point_at(pack->columns.label.items, key_number(place))
               : mapc_center(pack, place);
}

uint32_t mapc_terrain_count(const MapcPack *pack) {
    return (uint32_t)pack->columns.terrains.count;
}

const char *mapc_terrain_name(const MapcPack *pack, uint32_t terrain) {
    const PackColumns *columns = &pack->columns;
    return terrain < columns->terrains.count
               ? columns->text.items + columns->terrains.items[terrain]
               : "";
}

uint32_t mapc_terrain(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->columns.terrain.count
               ? pack->columns.terrain.items[key_number(place)]
               : MAPC_NO_INDEX;
}

bool mapc_has_elevation(const MapcPack *pack) {
    return pack->columns.height.count > 0;
}

int32_t mapc_elevation(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->columns.height.count
               ? pack->columns.height.items[key_number(place)]
               : 0;
}

bool mapc_is_coastal(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->columns.coastal.count &&
           pack->columns.coastal.items[key_number(place)];
}

MapcPort mapc_port(const MapcPack *pack, MapcPlace location) {
    const PackColumns *columns = &pack->columns;
    uint32_t number = key_number(location);
    if (number >= columns->port_sea.count) {
        return (MapcPort){0};
    }
    return (MapcPort){place_of(columns->port_sea.items[number]),
                      point_at(columns->port_xy.items, number)};
}

uint32_t mapc_strait_count(const MapcPack *pack, MapcPlace location) {
    uint32_t number = key_number(location);
    return number < pack->location_count ? list_size(list_of(pack->columns.cross_at.items, number))
                                         : 0;
}

MapcStrait mapc_strait(const MapcPack *pack, MapcPlace location, uint32_t nth) {
    const PackColumns *columns = &pack->columns;
    if (nth >= mapc_strait_count(pack, location)) {
        return (MapcStrait){0};
    }
    size_t at = columns->cross_at.items[key_number(location)] + nth;
    return (MapcStrait){place_of(columns->cross_to.items[at]),
                        place_of(columns->cross_by.items[at]),
                        point_at(columns->cross_xy.items, 2 * at),
                        point_at(columns->cross_xy.items, 2 * at + 1), columns->cross_px.items[at]};
}

MapcLink mapc_strait_link(const MapcPack *pack, MapcPlace location, uint32_t nth) {
    return nth < mapc_strait_count(pack, location)
               ? neighbor_of_crossing(pack,
                                      pack->columns.cross_at.items[key_number(location)] + nth)
                     .link
               : MAPC_LINK_UNKNOWN;
}

uint32_t mapc_line_count(const MapcPack *pack) {
    return (uint32_t)(pack->columns.line_of.count / 2);
}

MapcLine mapc_line(const MapcPack *pack, uint32_t line) {
    const PackColumns *columns = &pack->columns;
    if (line >= mapc_line_count(pack)) {
        return (MapcLine){0};
    }
    const uint32_t *sides = &columns->line_of.items[2 * (size_t)line];
    return (MapcLine){place_of(sides[0]), place_of(sides[1]),
                      columns->step_at.items[line + 1] - columns->step_at.items[line] + 1};
}

// The first line whose two sides, read as one number, come to `sides` or more.
static uint32_t first_line_from(const MapcPack *pack, uint64_t sides) {
    uint32_t low = 0;
    for (uint32_t high = mapc_line_count(pack); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const uint32_t *pair = &pack->columns.line_of.items[2 * (size_t)middle];
        if (((uint64_t)pair[0] << 32 | pair[1]) < sides) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

MapcLineRange mapc_lines_between(const MapcPack *pack, MapcPlace a, MapcPlace b) {
    uint64_t one = key_number(a);
    uint64_t other = key_number(b);
    if (one >= pack->location_count || other >= pack->location_count) {
        return (MapcLineRange){0};
    }
    uint64_t sides = one < other ? one << 32 | other : other << 32 | one;
    uint32_t first = first_line_from(pack, sides);
    return (MapcLineRange){first, first_line_from(pack, sides + 1) - first};
}

// A first point, and some steps from there.
typedef struct {
    const uint32_t *start;
    const int8_t *steps;
    ListRange range;
    int32_t units; // to a pixel
} SteppedLine;

// Summing every line's steps would double the time that it takes to open a pack, so the points are
// kept on the map here.
static float on_map(int64_t at, int32_t side, int32_t units) {
    return at < 0 ? 0 : at > (int64_t)units * side ? (float)side : (float)at / (float)units;
}

static void follow_steps(const MapcInfo *info, SteppedLine line, MapcVertex *points) {
    int64_t x = line.start[0];
    int64_t y = line.start[1];
    for (size_t at = line.range.first;; at++) {
        *points++ =
            (MapcVertex){on_map(x, info->width, line.units), on_map(y, info->height, line.units)};
        if (at == line.range.end) {
            return;
        }
        x += line.steps[2 * at];
        y += line.steps[2 * at + 1];
    }
}

void mapc_line_points(const MapcPack *pack, uint32_t line, MapcVertex *points) {
    const PackColumns *columns = &pack->columns;
    if (line < mapc_line_count(pack)) {
        SteppedLine border = {&columns->line_xy.items[2 * (size_t)line], columns->step.items,
                              list_of(columns->step_at.items, line), PACK_BORDER_UNITS};
        follow_steps(&pack->info, border, points);
    }
}

uint32_t mapc_river_count(const MapcPack *pack) {
    return (uint32_t)pack->columns.riv_size.count;
}

MapcRiver mapc_river(const MapcPack *pack, uint32_t river) {
    const PackColumns *columns = &pack->columns;
    if (river >= mapc_river_count(pack)) {
        return (MapcRiver){.name = ""};
    }
    return (MapcRiver){columns->text.items + columns->riv_name.items[river],
                       columns->riv_size.items[river], columns->riv_wide.items[river],
                       list_size(list_of(columns->riv_at.items, river)) + 1};
}

void mapc_river_points(const MapcPack *pack, uint32_t river, MapcVertex *points) {
    const PackColumns *columns = &pack->columns;
    if (river < mapc_river_count(pack)) {
        SteppedLine course = {&columns->riv_xy.items[2 * (size_t)river], columns->riv_step.items,
                              list_of(columns->riv_at.items, river), PACK_RIVER_UNITS};
        follow_steps(&pack->info, course, points);
    }
}
