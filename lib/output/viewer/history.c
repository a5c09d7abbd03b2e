// What the page knows of a build's past.
#include "output/viewer/parts.h"

void history_add_revision(JsonWriter *json, const StoredMap *map) {
    if (stored_map_is_issued(map)) {
        json_open_object(json, "revision");
        json_put_int(json, "number", map->revision.number);
        json_put_word(json, "id", revision_id_text(json->text->arena, map->revision.id));
        json_close_object(json);
    }
}

static void add_formers(JsonWriter *json, FormerKeys formers) {
    json_open_array(json, "former");
    FOR_EACH (former, formers) {
        json_open_array(json, NULL);
        json_put_string(json, NULL, former->key);
        json_put_word(json, NULL, former->status);
        json_put_index(json, NULL, former->heir);
        json_close_array(json);
    }
    json_close_array(json);
}

static void add_origins(JsonWriter *json, const char **origins, uint32_t count) {
    json_open_array(json, "origins");
    for (uint32_t i = 0; i < count; i++) {
        if (origins[i]) {
            json_open_array(json, NULL);
            json_put_int(json, NULL, i);
            json_put_string(json, NULL, origins[i]);
            json_close_array(json);
        }
    }
    json_close_array(json);
}

void history_add_level(JsonWriter *json, const StoredMap *map, Level level) {
    Arena *arena = json->text->arena;
    add_formers(json, stored_map_former_keys(arena, map, level));
    add_origins(json, stored_map_origins(arena, map, level), map->atlas.counts[level]);
}
