#include "project/files/hierarchy_read.h"

#include "base/json.h"
#include "base/sort.h"

#include <stdlib.h>

enum { HIERARCHY_FORMAT = 1 };

// A strait, or a port with its sea as `to` and its pixel as `end`.
typedef struct {
    const char *from, *to, *through;
    Point start, end;
    LinkType type;
} ListedWay;

// A level's places, with the keys that they refer to, which may be listed further on.
typedef struct {
    VEC(AtlasPlace) places;
    Strings parents;
    VEC(Strings) neighbors;
    VEC(uint8_t) link_types; // for each of all those
    VEC(ListedWay) ports, straits;
    bool has_straits;
} ListedLevel;

static const char *read_listed_key(JsonReader *json) {
    Slice key = json_string(json);
    if (!key_is_valid(key)) {
        json_fail(json, "a key has other characters than a-z, 0-9 and _");
    }
    return slice_copy(json->arena, key);
}

static int32_t read_up_to(JsonReader *json, int32_t most) {
    int64_t number = json_integer(json);
    if (number < 0 || number > most) {
        json_fail(json, "a number is out of range");
        return 0;
    }
    return (int32_t)number;
}

static Point read_listed_point(JsonReader *json) {
    int32_t pair[2] = {0};
    json_enter_array(json);
    for (size_t i = 0; json_next_item(json); i++) {
        pair[i % 2] = read_up_to(json, MAX_CANVAS_SIDE);
    }
    return (Point){pair[0], pair[1]};
}

static LinkType read_link_type(JsonReader *json) {
    Slice name = json_string(json);
    LinkType type = 0;
    while (type < LINK_TYPE_COUNT && !slice_is(name, link_type_name(type))) {
        type++;
    }
    if (type == LINK_TYPE_COUNT) {
        json_fail(json, "a link has an unknown type");
    }
    return type;
}

static ListedWay read_listed_way(JsonReader *json) {
    ListedWay way = {.type = LINK_STRAIT};
    json_enter_object(json);
    for (Slice name; json_next_field(json, &name);) {
        if (slice_is(name, "from")) {
            way.from = read_listed_key(json);
        } else if (slice_is(name, "to") || slice_is(name, "sea")) {
            way.to = read_listed_key(json);
        } else if (slice_is(name, "through")) {
            way.through = json_null(json) ? NULL : read_listed_key(json);
        } else if (slice_is(name, "start")) {
            way.start = read_listed_point(json);
        } else if (slice_is(name, "end") || slice_is(name, "at")) {
            way.end = read_listed_point(json);
        } else if (slice_is(name, "type")) {
            way.type = read_link_type(json);
        } else {
            json_skip(json);
        }
    }
    return way;
}

static void read_listed_place(JsonReader *json, ListedLevel *level) {
    AtlasPlace place = {.name = ""};
    const char *parent = NULL;
    Strings neighbors = {0};
    ListedWay port = {0};
    json_enter_object(json);
    for (Slice name; json_next_field(json, &name);) {
        if (slice_is(name, "key")) {
            place.key = read_listed_key(json);
        } else if (slice_is(name, "id")) {
            place.id = (uint32_t)read_up_to(json, INT32_MAX);
        } else if (slice_is(name, "name")) {
            place.name = json_null(json) ? "" : slice_copy(json->arena, json_string(json));
        } else if (slice_is(name, "parent")) {
            parent = json_null(json) ? NULL : read_listed_key(json);
        } else if (slice_is(name, "kind")) {
            place.kind = kind_from_name(json_string(json));
        } else if (slice_is(name, "color")) {
            const char *color = slice_copy(json->arena, json_string(json));
            place.color = (uint32_t)strtoul(color + (*color == '#'), NULL, 16) & 0xffffff;
        } else if (slice_is(name, "center")) {
            place.center = read_listed_point(json);
        } else if (slice_is(name, "pixels")) {
            place.pixels = read_up_to(json, INT32_MAX);
        } else if (slice_is(name, "neighbors")) {
            for (json_enter_array(json); json_next_item(json);) {
                PUSH(json->arena, neighbors, read_listed_key(json));
            }
        } else if (slice_is(name, "links")) {
            for (json_enter_array(json); json_next_item(json);) {
                PUSH(json->arena, level->link_types, (uint8_t)read_link_type(json));
            }
        } else if (slice_is(name, "port")) {
            port = read_listed_way(json);
        } else {
            json_skip(json);
        }
    }
    uint32_t count = level->places.count;
    if (!place.key || place.kind == KIND_COUNT) {
        json_fail(json, "a place has no key, or an unknown kind");
    } else if (count && strcmp(level->places.items[count - 1].key, place.key) >= 0) {
        json_fail(json, "a key stands twice, or out of order");
    }
    PUSH(json->arena, level->places, place);
    PUSH(json->arena, level->parents, parent);
    PUSH(json->arena, level->neighbors, neighbors);
    PUSH(json->arena, level->ports, port);
}

static void read_levels(JsonReader *json, ListedLevel *levels, Canvas *canvas) {
    int64_t format = 0;
    json_enter_object(json);
    for (Slice name; json_next_field(json, &name);) {
        bool is_plural = name.size && name.bytes[name.size - 1] == 's';
        Level level = is_plural ? level_from_name((Slice){name.bytes, name.size - 1}) : LEVEL_COUNT;
        if (level < LEVEL_COUNT) {
            for (json_enter_array(json); json_next_item(json);) {
                read_listed_place(json, &levels[level]);
            }
        } else if (slice_is(name, "straits")) {
            levels[LEVEL_LOCATION].has_straits = true;
            for (json_enter_array(json); json_next_item(json);) {
                PUSH(json->arena, levels[LEVEL_LOCATION].straits, read_listed_way(json));
            }
        } else if (slice_is(name, "format")) {
            format = json_integer(json);
        } else if (slice_is(name, "size")) {
            Point size = read_listed_point(json);
            *canvas = (Canvas){size.x, size.y, canvas->wrap};
        } else if (slice_is(name, "wrap")) {
            canvas->wrap = json_bool(json);
        } else {
            json_skip(json);
        }
    }
    json_finish(json);
    if (format != HIERARCHY_FORMAT) {
        json_fail(json, "its format is not 1");
    }
}

static Adjacency find_neighbors(Arena *arena, const Atlas *atlas, const ListedLevel *locations) {
    uint32_t *first = NEW(arena, uint32_t, (size_t)locations->places.count + 1);
    VEC(Link) links = {0};
    for (uint32_t i = 0; i < locations->places.count; first[++i] = links.count) {
        Strings keys = locations->neighbors.items[i];
        const uint32_t *order = sort_by_string(arena, keys.items, keys.count);
        for (uint32_t n = 0; n < keys.count; n++) {
            uint32_t neighbor = atlas_find(atlas, LEVEL_LOCATION, keys.items[order[n]]);
            if (neighbor != NONE) {
                PUSH(arena, links, (Link){.to = neighbor});
            }
        }
    }
    return (Adjacency){first, links.items};
}

static uint32_t find_listed(const Atlas *atlas, const char *key) {
    return key ? atlas_find(atlas, LEVEL_LOCATION, key) : NONE;
}

// NULL if the file has none, or one that does not fit its places.
static Geography *find_ways(Arena *arena, const Atlas *atlas, const ListedLevel *locations) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    if (!locations->has_straits || locations->link_types.count != atlas->neighbors.first[count]) {
        return NULL;
    }
    Geography *geography = NEW(arena, Geography, 1);
    geography->link_types = locations->link_types.items;
    geography->ports = NEW_RAW(arena, Port, count);
    for (uint32_t i = 0; i < count; i++) {
        const ListedWay *port = &locations->ports.items[i];
        geography->ports[i] = (Port){find_listed(atlas, port->to), port->end};
    }
    FOR_EACH (way, locations->straits) {
        Strait strait = {find_listed(atlas, way->from),
                         find_listed(atlas, way->to),
                         find_listed(atlas, way->through),
                         way->start,
                         way->end,
                         way->type};
        if (strait.from >= strait.to || strait.to == NONE) {
            return NULL;
        }
        PUSH(arena, geography->straits, strait);
    }
    return geography;
}

bool report_mismatch(Diagnostics *diags, const char *file, const char *fault) {
    diag_error(diags, DIAG_BAD_DRAFT, (Where){.file = file}, "%s", fault);
    diag_hint(diags, "run mapc build to write the folder again");
    return false;
}

bool hierarchy_read(Arena *arena, const FileRef *file, StoredMap *map, Diagnostics *diags) {
    Atlas *atlas = &map->atlas;
    Slice text;
    if (!file_ref_read(arena, file, &text, diags)) {
        return false;
    }
    ListedLevel levels[LEVEL_COUNT] = {0};
    JsonReader json = json_reader(arena, slice_without_bom(text));
    *atlas = (Atlas){0};
    read_levels(&json, levels, &atlas->owners.canvas);
    if (json.fault) {
        diag_error(diags, DIAG_BAD_HIERARCHY, (Where){file->name, json.line, json_column(&json)},
                   "this is not a hierarchy as mapc writes it: %s", json.fault);
        diag_hint(diags, "run mapc build to write it again");
        return false;
    }
    // From the top down, so that a place's parent can be found.
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        AtlasPlace *places = atlas->places[level] = levels[level].places.items;
        atlas->counts[level] = levels[level].places.count;
        bool is_top = level + 1 == LEVEL_COUNT || !atlas->counts[level + 1];
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const char *parent = levels[level].parents.items[i];
            places[i].parent = is_top || !parent ? NONE : atlas_find(atlas, level + 1, parent);
            if (!is_top && places[i].parent == NONE) {
                return report_mismatch(diags, file->name,
                                       string_format(arena, "the parent of the %s %s is not listed",
                                                     LEVEL_NAMES[level], places[i].key));
            }
        }
    }
    atlas->neighbors = find_neighbors(arena, atlas, &levels[LEVEL_LOCATION]);
    map->geography = find_ways(arena, atlas, &levels[LEVEL_LOCATION]);
    return true;
}
