#include "output/place_json.h"

void place_json_identity(JsonWriter *json, const Atlas *atlas, Level level, uint32_t index) {
    const AtlasPlace *place = &atlas->places[level][index];
    json_put_word(json, "key", place->key);
    json_put_int(json, "id", place->id);
    json_put_string(json, "name", place->name);
    if (place->invented) {
        json_put_bool(json, "invented", true);
    }
    json_put_word(json, "kind", KIND_NAMES[place->kind]);
    if (place->parent == NONE) {
        json_put_string(json, "parent", NULL);
    } else {
        json_put_word(json, "parent", atlas->places[level + 1][place->parent].key);
    }
}

void place_json_traits(JsonWriter *json, const Geography *geography, Level level, uint32_t index) {
    const PlaceFacts *facts = &geography->facts[level][index];
    Strings terrains = geography->terrain_names;
    if (terrains.count) {
        json_put_string(json, "terrain",
                        facts->terrain == NONE ? NULL : terrains.items[facts->terrain]);
    }
    if (geography->has_elevation) {
        json_put_int(json, "elevation", facts->elevation);
    }
    json_put_bool(json, "coastal", facts->coastal);
}

void place_json_links(JsonWriter *json, const Atlas *atlas, const Geography *geography,
                      uint32_t location) {
    const uint32_t *first = &atlas->neighbors.first[location];
    json_open_array(json, "links");
    for (uint32_t i = first[0]; i < first[1]; i++) {
        json_put_word(json, NULL, link_type_name(geography->link_types[i]));
    }
    json_close_array(json);
}

void place_json_flat(JsonWriter *json, const Atlas *atlas, const Geography *geography, Level level,
                     uint32_t index) {
    const AtlasPlace *place = &atlas->places[level][index];
    place_json_identity(json, atlas, level, index);
    for (uint32_t above = level + 1, at = place->parent; at != NONE; above++) {
        json_put_word(json, LEVEL_NAMES[above], atlas->places[above][at].key);
        at = atlas->places[above][at].parent;
    }
    if (level == LEVEL_LOCATION) {
        json_put_color(json, "color", place->color);
    }
    json_put_int(json, "pixels", place->pixels);
    place_json_traits(json, geography, level, index);
}
