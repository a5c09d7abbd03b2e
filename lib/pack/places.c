// Handles, keys, and the facts of a place.
#include "loaded.h"

#include <string.h>

const char *mapc_level_name(MapcLevel level) {
    static const char *const NAMES[MAPC_LEVEL_COUNT] = {"location", "province",     "area",
                                                        "region",   "subcontinent", "continent"};
    return is_level(level) ? NAMES[level] : "";
}

const char *mapc_kind_name(MapcKind kind) {
    static const char *const NAMES[MAPC_KIND_COUNT] = {"land", "impassable", "sea", "lake"};
    return (unsigned)kind < MAPC_KIND_COUNT ? NAMES[kind] : "";
}

static bool is_place(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->place_count;
}

static bool is_location(const MapcPack *pack, MapcPlace place) {
    return key_number(place) < pack->location_count;
}

uint32_t mapc_count(const MapcPack *pack, MapcLevel level) {
    const uint32_t *groups = pack->columns.groups.items;
    return is_level(level) ? groups[level + 1] - groups[level] : 0;
}

MapcPlace mapc_place(const MapcPack *pack, MapcLevel level, uint32_t index) {
    bool exists = index < mapc_count(pack, level);
    return place_of(exists ? pack->columns.groups.items[level] + index : PACK_NONE);
}

MapcLevel mapc_level(const MapcPack *pack, MapcPlace place) {
    MapcLevel level = MAPC_LOCATION;
    while (is_level(level) && key_number(place) >= pack->columns.groups.items[level + 1]) {
        level++;
    }
    return level;
}

uint32_t mapc_index(const MapcPack *pack, MapcPlace place) {
    MapcLevel level = mapc_level(pack, place);
    return is_level(level) ? key_number(place) - pack->columns.groups.items[level] : MAPC_NO_INDEX;
}

uint32_t mapc__search_group(const MapcPack *pack, uint32_t group, const char *key) {
    uint32_t low = pack->columns.groups.items[group];
    uint32_t high = pack->columns.groups.items[group + 1];
    while (key && low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(key_text(pack, middle), key);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return PACK_NONE;
}

MapcPlace mapc_find(const MapcPack *pack, MapcLevel level, const char *key) {
    return place_of(is_level(level) ? mapc__search_group(pack, level, key) : PACK_NONE);
}

const char *mapc_key(const MapcPack *pack, MapcPlace place) {
    return is_place(pack, place) ? key_text(pack, key_number(place)) : "";
}

const char *mapc_name(const MapcPack *pack, MapcPlace place) {
    const PackColumns *columns = &pack->columns;
    return is_place(pack, place) ? columns->text.items + columns->name.items[key_number(place)]
                                 : "";
}

bool mapc_name_is_invented(const MapcPack *pack, MapcPlace place) {
    uint32_t number = key_number(place);
    return is_place(pack, place) && pack->columns.invented.count &&
           (pack->columns.invented.items[number / 8] >> number % 8 & 1);
}

uint32_t mapc_id(const MapcPack *pack, MapcPlace place) {
    return is_place(pack, place) ? pack->columns.id.items[key_number(place)] : 0;
}

MapcKind mapc_kind(const MapcPack *pack, MapcPlace place) {
    return is_place(pack, place) ? (MapcKind)pack->columns.kind.items[key_number(place)]
                                 : MAPC_KIND_COUNT;
}

uint32_t mapc_color(const MapcPack *pack, MapcPlace place) {
    return is_location(pack, place) ? pack->columns.color.items[key_number(place)] : 0;
}

MapcPoint mapc_center(const MapcPack *pack, MapcPlace place) {
    if (!is_place(pack, place)) {
        return (MapcPoint){0};
    }
    const uint16_t *center = &pack->columns.center.items[2 * (size_t)key_number(place)];
    return (MapcPoint){center[0], center[1]};
}

uint32_t mapc_pixels(const MapcPack *pack, MapcPlace place) {
    return is_place(pack, place) ? pack->columns.pixels.items[key_number(place)] : 0;
}

MapcBox mapc_box(const MapcPack *pack, MapcPlace place) {
    if (!is_place(pack, place)) {
        return (MapcBox){0};
    }
    const uint16_t *box = &pack->columns.box.items[4 * (size_t)key_number(place)];
    return (MapcBox){box[0], box[1], box[2], box[3]};
}

MapcPlace mapc_parent(const MapcPack *pack, MapcPlace place) {
    return place_of(is_place(pack, place) ? pack->columns.parent.items[key_number(place)]
                                          : PACK_NONE);
}

MapcPlace mapc_ancestor(const MapcPack *pack, MapcPlace place, MapcLevel level) {
    MapcLevel at = mapc_level(pack, place);
    if (!is_level(level) || at > level) {
        return place_of(PACK_NONE);
    }
    for (; at < level; at++) {
        place = mapc_parent(pack, place);
    }
    return place;
}

uint32_t mapc_child_count(const MapcPack *pack, MapcPlace place) {
    const uint32_t *at = pack->columns.child_at.items;
    return is_place(pack, place) ? at[key_number(place) + 1] - at[key_number(place)] : 0;
}

MapcPlace mapc_child(const MapcPack *pack, MapcPlace place, uint32_t nth) {
    if (nth >= mapc_child_count(pack, place)) {
        return place_of(PACK_NONE);
    }
    const PackColumns *columns = &pack->columns;
    return place_of(columns->child.items[columns->child_at.items[key_number(place)] + nth]);
}
