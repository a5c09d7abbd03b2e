// All that the page knows of a build but its numbers, as the JSON that web/script/build.js
// describes.
#include "output/viewer/parts.h"

#include "model/adjacency.h"
#include "output/data_values.h"

static void add_step(JsonWriter *json, int64_t *last, int64_t number) {
    json_put_int(json, NULL, number - *last);
    *last = number;
}

// One string is read sooner than many.
static void add_places(JsonWriter *json, const Atlas *atlas, Level level) {
    const AtlasPlace *places = atlas->places[level];
    uint32_t count = atlas->counts[level];
    Text keys = {.arena = json->text->arena};
    for (uint32_t i = 0; i < count; i++) {
        text_add(&keys, i ? " " : "");
        text_add(&keys, places[i].key);
    }
    json_put_string(json, "keys", text_slice(&keys).bytes);
    json_open_array(json, "names");
    for (uint32_t i = 0; i < count; i++) {
        bool repeats = i && string_equal(places[i].name, places[i - 1].name);
        json_put_string(json, NULL, repeats ? NULL : places[i].name);
    }
    json_close_array(json);
}

// Values are text, since a number may have more digits than JavaScript keeps.
static void add_columns(JsonWriter *json, const Atlas *atlas, Level level) {
    Text literal = {.arena = json->text->arena};
    json_open_array(json, "columns");
    FOR_EACH (column, atlas->data[level]) {
        json_open_object(json, NULL);
        json_put_string(json, "name", column->name);
        json_put_word(json, "type", data_type_name(column->type));
        json_open_array(json, "values");
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            DataValue value = column->values[i];
            if (value.is_set && column->type != DATA_TEXT) {
                literal.size = 0;
                data_add_literal(&literal, column, value.number);
                value.text = text_slice(&literal).bytes;
            }
            json_put_string(json, NULL, value.text);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void add_knowledge(JsonWriter *json, Knowledge knows) {
    json_open_object(json, "knows");
    json_put_bool(json, "links", knows.links);
    json_put_bool(json, "handLinks", knows.hand_links);
    json_put_bool(json, "warnings", knows.warnings);
    json_put_bool(json, "data", knows.data);
    json_put_bool(json, "heirs", knows.heirs);
    json_close_object(json);
}

static void add_warnings(JsonWriter *json, PlaceWarnings warnings) {
    json_open_array(json, "warnings");
    FOR_EACH (warning, warnings) {
        json_open_array(json, NULL);
        json_put_word(json, NULL, diag_name(warning->id));
        json_put_int(json, NULL, warning->level);
        json_put_int(json, NULL, warning->place);
        json_put_int(json, NULL, warning->at.x);
        json_put_int(json, NULL, warning->at.y);
        json_close_array(json);
    }
    json_close_array(json);
}

// `from` is given as a step, and all else from its index and center.
static void add_way(JsonWriter *json, int64_t *last, const Atlas *atlas, uint32_t from, uint32_t to,
                    const Point *points, size_t point_count) {
    Point center = atlas->places[LEVEL_LOCATION][from].center;
    json_open_array(json, NULL);
    add_step(json, last, from);
    json_put_int(json, NULL, (int64_t)to - from);
    for (size_t i = 0; i < point_count; i++) {
        json_put_int(json, NULL, points[i].x - center.x);
        json_put_int(json, NULL, points[i].y - center.y);
    }
    json_close_array(json);
}

// The borders and the crossings of one type. A pair is listed at its earlier end.
static void add_pairs(JsonWriter *json, const Atlas *atlas, const Geography *geography,
                      LinkType type) {
    int64_t last = 0;
    json_open_array(json, link_type_name(type));
    for (uint32_t i = 0; geography->link_types && i < atlas->counts[LEVEL_LOCATION]; i++) {
        FOR_LINKS (link, atlas->neighbors, i) {
            if (geography->link_types[link - atlas->neighbors.links] == type && link->to > i) {
                add_way(json, &last, atlas, i, link->to, NULL, 0);
            }
        }
    }
    FOR_EACH (strait, geography->straits) {
        if (strait->type == type && type != LINK_STRAIT) {
            add_way(json, &last, atlas, strait->from, strait->to, NULL, 0);
        }
    }
    json_close_array(json);
}

// The other types of link follow from the kinds of their ends.
static void add_ways(JsonWriter *json, const Atlas *atlas, const Geography *geography) {
    static const LinkType TYPES[] = {LINK_RIVER, LINK_STRAIT, LINK_BRIDGE, LINK_CANAL, LINK_CLOSED};
    json_open_object(json, "links");
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        add_pairs(json, atlas, geography, TYPES[i]);
    }
    json_close_object(json);
    int64_t last = 0;
    json_open_array(json, "straits");
    FOR_EACH (strait, geography->straits) {
        add_way(json, &last, atlas, strait->from, strait->to, (Point[]){strait->start, strait->end},
                2);
    }
    json_close_array(json);
    json_open_array(json, "through");
    FOR_EACH (strait, geography->straits) {
        json_put_index(json, NULL, strait->through);
    }
    json_close_array(json);
    last = 0;
    json_open_array(json, "ports");
    for (uint32_t i = 0; geography->ports && i < atlas->counts[LEVEL_LOCATION]; i++) {
        if (geography->ports[i].sea != NONE) {
            add_way(json, &last, atlas, i, geography->ports[i].sea, &geography->ports[i].point, 1);
        }
    }
    json_close_array(json);
}

Slice tables_json(Arena *arena, const StoredMap *map) {
    const Atlas *atlas = &map->atlas;
    const Geography *geography = map->geography ? map->geography : &(Geography){0};
    Canvas canvas = atlas->owners.canvas;
    Text text = {.arena = arena};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_put_string(&json, "name", map->name);
    json_put_int(&json, "width", canvas.width);
    json_put_int(&json, "height", canvas.height);
    json_put_bool(&json, "wrap", canvas.wrap);
    json_put_int(&json, "runs", atlas->owners.runs.count);
    history_add_revision(&json, map);
    json_put_strings(&json, "terrains", geography->terrain_names);
    json_put_bool(&json, "hasElevation", geography->has_elevation);
    add_knowledge(&json, stored_map_knows(map));
    add_warnings(&json, geography->to_review);
    add_ways(&json, atlas, geography);
    json_open_array(&json, "levels");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        json_open_object(&json, NULL);
        add_places(&json, atlas, level);
        history_add_level(&json, map, level);
        add_columns(&json, atlas, level);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    return text_slice(&text);
}
