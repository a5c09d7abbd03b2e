#include "output/hierarchy_json.h"

enum { FORMAT = 1 };

static void add_pair(Text *json, int32_t first, int32_t second) {
    text_add_char(json, '[');
    text_add_int(json, first);
    text_add(json, ", ");
    text_add_int(json, second);
    text_add_char(json, ']');
}

static void add_neighbors(Text *json, const Atlas *atlas, uint32_t location) {
    const Adjacency *neighbors = &atlas->neighbors;
    text_add_char(json, '[');
    for (uint32_t i = neighbors->first[location]; i < neighbors->first[location + 1]; i++) {
        if (i > neighbors->first[location]) {
            text_add(json, ", ");
        }
        text_add_json(json, atlas->places[LEVEL_LOCATION][neighbors->links[i].to].key);
    }
    text_add_char(json, ']');
}

static void add_record(Text *json, const Atlas *atlas, Level level, uint32_t index) {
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
    add_pair(json, place->center.x, place->center.y);
    text_add(json, ", \"pixels\": ");
    text_add_int(json, place->pixels);
    if (level == LEVEL_LOCATION) {
        text_add(json, ", \"neighbors\": ");
        add_neighbors(json, atlas, index);
    }
    text_add_char(json, '}');
}

Slice hierarchy_json(Arena *arena, const Atlas *atlas) {
    Canvas canvas = atlas->owners.canvas;
    Text json = {.arena = arena};
    text_addf(&json, "{\"format\": %d, \"size\": ", FORMAT);
    add_pair(&json, canvas.width, canvas.height);
    text_add(&json, canvas.wrap ? ", \"wrap\": true" : ", \"wrap\": false");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        text_addf(&json, ",\n\"%ss\": [", LEVEL_NAMES[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            text_add(&json, i ? ",\n" : "\n");
            add_record(&json, atlas, level, i);
        }
        text_add(&json, atlas->counts[level] ? "\n]" : "]");
    }
    text_add(&json, "}\n");
    return text_slice(&json);
}
