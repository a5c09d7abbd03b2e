#include "output/hierarchy_json.h"

#include "output/geography_json.h"

enum { FORMAT = 1 };

// In bytes, and more than most maps need. Pages that stay unused cost nothing, but regrowing does.
enum { ROOM_PER_LOCATION = 1024 };

static void add_neighbors(Text *json, const Atlas *atlas, const Slice *quoted_keys,
                          uint32_t location) {
    const Adjacency *neighbors = &atlas->neighbors;
    text_add_char(json, '[');
    for (uint32_t i = neighbors->first[location]; i < neighbors->first[location + 1]; i++) {
        if (i > neighbors->first[location]) {
            text_add(json, ", ");
        }
        text_add_slice(json, quoted_keys[neighbors->links[i].to]);
    }
    text_add_char(json, ']');
}

static void add_record(Text *json, const Atlas *atlas, const Geography *geography,
                       const Slice *quoted_keys, Level level, uint32_t index) {
    const AtlasPlace *place = &atlas->places[level][index];
    text_add(json, "{\"key\": ");
    text_add_json(json, place->key);
    text_add(json, ", \"id\": ");
    text_add_int(json, place->id);
    text_add(json, ", \"name\": ");
    text_add_json(json, place->name);
    text_add(json, ", \"kind\": ");
    text_add_json(json, KIND_NAMES[place->kind]);
    text_add(json, ", \"parent\": ");
    text_add_json(json, place->parent == NONE ? NULL : atlas->places[level + 1][place->parent].key);
    if (level == LEVEL_LOCATION) {
        text_add(json, ", \"color\": \"");
        text_add_color(json, place->color);
        text_add_char(json, '"');
    }
    text_add(json, ", \"center\": ");
    json_add_point(json, place->center);
    text_add(json, ", \"pixels\": ");
    text_add_int(json, place->pixels);
    if (level == LEVEL_LOCATION) {
        text_add(json, ", \"neighbors\": ");
        add_neighbors(json, atlas, quoted_keys, index);
    }
    if (geography) {
        geography_json_record(json, atlas, geography, level, index);
    }
    text_add_char(json, '}');
}

Slice hierarchy_json(Arena *arena, const Atlas *atlas, const Geography *geography) {
    Canvas canvas = atlas->owners.canvas;
    const Slice *quoted_keys = json_quote_keys(arena, atlas);
    size_t room = ROOM_PER_LOCATION * ((size_t)atlas->counts[LEVEL_LOCATION] + 1);
    Text json = {arena, NEW_RAW(arena, char, room), 0, room};
    text_addf(&json, "{\"format\": %d, \"size\": ", FORMAT);
    json_add_point(&json, (Point){canvas.width, canvas.height});
    text_add(&json, canvas.wrap ? ", \"wrap\": true" : ", \"wrap\": false");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        text_addf(&json, ",\n\"%ss\": [", LEVEL_NAMES[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            text_add(&json, i ? ",\n" : "\n");
            add_record(&json, atlas, geography, quoted_keys, level, i);
        }
        text_add(&json, atlas->counts[level] ? "\n]" : "]");
    }
    if (geography) {
        geography_json_lists(&json, atlas, geography);
        geography_json_borders(&json, geography->borders, quoted_keys);
    }
    text_add(&json, "}\n");
    return text_slice(&json);
}
