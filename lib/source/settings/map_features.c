#include "source/settings/map_features.h"

#include "base/geometry.h"

void map_rivers_read(Fields *fields, Where where, MapFile *map) {
    enum { GEOJSON, IMAGE, RANK, INVERT };
    static const char *const NAMES[] = {"geojson", "image", "rank", "invert"};
    RiverSource *rivers = &map->rivers;
    rivers->where = where;
    if (json_peek(&fields->json) != JSON_OBJECT) {
        rivers->path = fields_path(fields);
        rivers->is_picture = rivers->path && !source_is_geojson(rivers->path);
        return;
    }
    json_enter_object(&fields->json);
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == RANK) {
            rivers->rank = fields_property(fields);
        } else if (set.field == INVERT) {
            fields_bool(fields, &rivers->invert);
        } else {
            rivers->path = fields_path(fields);
            rivers->is_picture = set.field == IMAGE;
        }
    }
    if (fields_need_one(fields, &set, GEOJSON, IMAGE, "\"rivers\"", where) && rivers->is_picture &&
        rivers->rank) {
        diag_error(fields->diags, "misplaced-field", (Where){fields->path, set.lines[RANK], 0},
                   "\"rank\" does not go with \"image\"");
        diag_hint(fields->diags, "remove it: in a picture, the stronger line is the larger river");
    }
}

void map_elevation_read(Fields *fields, Where where, MapFile *map) {
    enum { IMAGE, STEP, BASE, MAX_STEP = 1000, MAX_BASE = 100000 };
    static const char *const NAMES[] = {"image", "step", "base"};
    map->elevation_where = where;
    if (json_peek(&fields->json) != JSON_OBJECT) {
        map->elevation = fields_path(fields);
        return;
    }
    json_enter_object(&fields->json);
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == IMAGE) {
            map->elevation = fields_path(fields);
        } else if (set.field == STEP) {
            fields_int32(fields, 1, MAX_STEP, &map->elevation_step);
        } else {
            fields_int32(fields, -MAX_BASE, MAX_BASE, &map->elevation_base);
        }
    }
    fields_need(fields, &set, IMAGE, "\"elevation\"", where);
}

void map_terrain_read(Fields *fields, Where where, MapFile *map) {
    enum { IMAGE, LEGEND, SNAP };
    static const char *const NAMES[] = {"image", "legend", "snap"};
    map->terrain.where = where;
    if (!fields_enter(fields, JSON_OBJECT, "an \"image\" and a \"legend\" in { }")) {
        return;
    }
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == SNAP) {
            fields_bool(fields, &map->terrain.snap);
        } else {
            *(set.field == IMAGE ? &map->terrain.path : &map->terrain.legend) = fields_path(fields);
        }
    }
    fields_need(fields, &set, IMAGE, "\"terrain\"", where);
    fields_need(fields, &set, LEGEND, "\"terrain\"", where);
}

void map_archipelago_read(Fields *fields, MapFile *map) {
    enum { PIXELS, USUAL_PIXELS = 50, USUAL_REACH = 16, MAX_ISLAND = 10000000 };
    static const char *const NAMES[] = {"pixels", "reach"};
    int32_t pixels = USUAL_PIXELS;
    int32_t reach = USUAL_REACH;
    bool wanted = true;
    if (json_peek(&fields->json) == JSON_BOOL) {
        wanted = json_bool(&fields->json);
    } else if (fields_enter(fields, JSON_OBJECT, "true, or \"pixels\" and \"reach\" in { }")) {
        FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
        while (fields_next(fields, &set)) {
            if (set.field == PIXELS) {
                fields_int32(fields, 1, MAX_ISLAND, &pixels);
            } else {
                fields_int32(fields, 1, MAX_REACH, &reach);
            }
        }
    }
    map->island_pixels = wanted ? (uint32_t)pixels : 0;
    map->island_reach = wanted ? (uint32_t)reach : 0;
}
