// All that the page knows of a build but its numbers, as the JSON that web/script/build.js
// describes.
#include "output/viewer/parts.h"

#include "model/adjacency.h"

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
static void add_way(JsonWriter *json, int64_t *last, uint32_t from, Point center, uint32_t to,
                    const Point *points, size_t point_count) {
    json_open_array(json, NULL);
    json_put_int(json, NULL, from - *last);
    *last = from;
    json_put_int(json, NULL, (int64_t)to - from);
    for (size_t i = 0; i < point_count; i++) {
        json_put_int(json, NULL, points[i].x - center.x);
        json_put_int(json, NULL, points[i].y - center.y);
    }
    json_close_array(json);
}

// The borders whose type does not follow from the kinds of their ends, and then the crossings that
// are not straits. A pair is listed at its earlier end.
static Straits unusual_links(Arena *arena, const Atlas *atlas, const Geography *geography) {
    Straits links = {0};
    for (uint32_t i = 0; geography->link_types && i < atlas->counts[LEVEL_LOCATION]; i++) {
        FOR_LINKS (link, atlas->neighbors, i) {
            LinkType type = geography->link_types[link - atlas->neighbors.links];
            if ((type == LINK_RIVER || type >= LINK_STRAIT) && link->to > i) {
                PUSH(arena, links, (Strait){i, link->to, .type = type});
            }
        }
    }
    FOR_EACH (strait, geography->straits) {
        if (strait->type != LINK_STRAIT) {
            PUSH(arena, links, *strait);
        }
    }
    return links;
}

static void add_ways(JsonWriter *json, const Atlas *atlas, const Geography *geography) {
    static const LinkType TYPES[] = {LINK_RIVER, LINK_STRAIT, LINK_BRIDGE, LINK_CANAL, LINK_CLOSED};
    Straits links = unusual_links(json->text->arena, atlas, geography);
    json_open_object(json, "links");
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        int64_t last = 0;
        json_open_array(json, link_type_name(TYPES[i]));
        FOR_EACH (link, links) {
            if (link->type == TYPES[i]) {
                add_way(json, &last, link->from, (Point){0}, link->to, NULL, 0);
            }
        }
        json_close_array(json);
    }
    json_close_object(json);
    int64_t last = 0;
    json_open_array(json, "straits");
    FOR_EACH (strait, geography->straits) {
        add_way(json, &last, strait->from, atlas->places[LEVEL_LOCATION][strait->from].center,
                strait->to, (Point[]){strait->start, strait->end}, 2);
    }
    json_close_array(json);
    json_open_array(json, "through");
    FOR_EACH (strait, geography->straits) {
        json_put_index(json, NULL, strait->through);
    }
    json_close_array(json);
}

Slice tables_head(Arena *arena, const StoredMap *map) {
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
    history_add_revision(&json, map);
    json_put_strings(&json, "terrains", geography->terrain_names);
    json_put_bool(&json, "hasElevation", geography->has_elevation);
    add_knowledge(&json, stored_map_knows(map));
    add_warnings(&json, geography->to_review);
    add_ways(&json, atlas, geography);
    return text_slice(&text);
}

static void add_indexes(JsonWriter *json, const char *name, Indexes indexes) {
    json_open_array(json, name);
    FOR_VALUES (index, indexes) {
        json_put_int(json, NULL, index);
    }
    json_close_array(json);
}

// One string is read sooner than many.
static void add_places(JsonWriter *json, const PageLevel *level, Indexes told) {
    Text keys = {.arena = json->text->arena};
    FOR_VALUES (place, told) {
        text_add(&keys, keys.size ? " " : "");
        text_add(&keys, page_string(&level->strings.items[STRINGS_KEYS], place));
    }
    json_put_string(json, "keys", text_slice(&keys).bytes);
    json_open_array(json, "names");
    const char *last = NULL;
    FOR_VALUES (place, told) {
        const char *name = page_string(&level->strings.items[STRINGS_NAMES], place);
        json_put_string(json, NULL, string_equal(name, last) ? NULL : name);
        last = name;
    }
    json_close_array(json);
}

static void add_columns(JsonWriter *json, const PageLevel *level, Indexes told) {
    json_open_array(json, "columns");
    for (uint32_t i = STRINGS_FIRST_DATA; i < level->strings.count; i++) {
        const PageStrings *column = &level->strings.items[i];
        json_open_object(json, NULL);
        json_put_string(json, "name", column->name);
        json_put_word(json, "type", column->type);
        json_open_array(json, "values");
        FOR_VALUES (place, told) {
            json_put_string(json, NULL, page_string(column, place));
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void add_ports(JsonWriter *json, const PageLevel *locations, Indexes told) {
    int64_t last = 0;
    json_open_array(json, "ports");
    FOR_VALUES (index, told) {
        const PagePlace *place = &locations->places[index];
        Point center = {(int32_t)place->numbers[NUMBER_X], (int32_t)place->numbers[NUMBER_Y]};
        if (place->port.sea != NONE) {
            add_way(json, &last, index, center, place->port.sea, &place->port.point, 1);
        }
    }
    json_close_array(json);
}

Slice tables_json(Arena *arena, const PageMap *map, const PageSelection *selection) {
    Text text = {.arena = arena};
    JsonWriter json = {.text = &text};
    json_put_raw(&json, NULL, map->head);
    uint32_t runs = 0;
    FOR_VALUES (y, selection->rows) {
        runs += map->rows.row_start[y + 1] - map->rows.row_start[y];
    }
    json_put_int(&json, "runs", runs);
    if (selection->is_patch) {
        add_indexes(&json, "rows", selection->rows);
    }
    add_ports(&json, &map->levels[LEVEL_LOCATION], selection->levels[LEVEL_LOCATION].told);
    json_open_array(&json, "levels");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const LevelPatch *patch = &selection->levels[level];
        json_put_raw(&json, NULL, map->levels[level].past);
        add_places(&json, &map->levels[level], patch->told);
        add_columns(&json, &map->levels[level], patch->told);
        if (selection->is_patch) {
            json_open_object(&json, "patch");
            add_indexes(&json, "dropped", patch->dropped);
            add_indexes(&json, "added", patch->added);
            add_indexes(&json, "told", patch->told);
            json_close_object(&json);
        }
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    return text_slice(&text);
}
