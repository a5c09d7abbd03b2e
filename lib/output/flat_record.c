#include "output/flat_record.h"

#include "output/geography_json.h"

void flat_record(Text *json, const Atlas *atlas, const Geography *geography, Level level,
                 uint32_t index) {
    const AtlasPlace *place = &atlas->places[level][index];
    text_addf(json, "\"key\": \"%s\", \"id\": %u, \"name\": ", place->key, place->id);
    text_add_json(json, place->name);
    text_addf(json, ", \"kind\": \"%s\", \"parent\": ", KIND_NAMES[place->kind]);
    text_add_json(json, place->parent == NONE ? NULL : atlas->places[level + 1][place->parent].key);
    for (uint32_t above = level + 1, at = place->parent; at != NONE; above++) {
        text_addf(json, ", \"%s\": \"%s\"", LEVEL_NAMES[above], atlas->places[above][at].key);
        at = atlas->places[above][at].parent;
    }
    if (level == LEVEL_LOCATION) {
        text_addf(json, ", \"color\": \"#%06x\"", place->color);
    }
    text_addf(json, ", \"pixels\": %lld", (long long)place->pixels);
    geography_json_traits(json, geography, level, index);
}
