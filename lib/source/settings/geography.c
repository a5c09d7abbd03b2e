#include "source/settings/sections.h"

void section_density(Fields *fields) {
    MapFile *map = fields->map;
    Field list[] = {
        {"image", .path = &map->density}, {"invert", .flag = &map->invert_density}, {0}};
    map->density_where = fields->where;
    if (fields_object(fields, NULL, list) && !list[0].where.line) {
        diag_error(fields->diags, DIAG_MISSING_FIELD, map->density_where,
                   "\"density\" needs an \"image\"");
    }
}

void section_rivers(Fields *fields) {
    enum { GEOJSON, IMAGE, RANK };
    RiverSource *rivers = &fields->map->rivers;
    Field list[] = {{"geojson", .path = &rivers->path},
                    {"image", .path = &rivers->path},
                    PROPERTY_FIELD("rank", &rivers->rank),
                    {"invert", .flag = &rivers->invert},
                    {0}};
    rivers->where = fields->where;
    if (!fields_object(fields, NULL, list)) {
        rivers->is_picture = rivers->path && !source_is_geojson(rivers->path);
        return;
    }
    rivers->is_picture = list[IMAGE].where.line != 0;
    if (fields_need_one(fields, list[GEOJSON], list[IMAGE], "\"rivers\"", rivers->where) &&
        rivers->is_picture && rivers->rank) {
        diag_error(fields->diags, DIAG_MISPLACED_FIELD, list[RANK].where,
                   "\"rank\" does not go with \"image\"");
        diag_hint(fields->diags, "remove it: in a picture, the stronger line is the larger river");
    }
}

void section_elevation(Fields *fields) {
    MapFile *map = fields->map;
    enum { MAX_STEP = 1000, MAX_BASE = 100000 }; // in metres: beyond any planet's relief
    Field list[] = {{"image", .path = &map->elevation},
                    {"step", .number = &map->elevation_step, .least = 1, .most = MAX_STEP},
                    {"base", .number = &map->elevation_base, .least = -MAX_BASE, .most = MAX_BASE},
                    {0}};
    map->elevation_where = fields->where;
    if (fields_object(fields, NULL, list)) {
        fields_need(fields, list[0], "\"elevation\"", map->elevation_where);
    }
}

void section_terrain(Fields *fields) {
    Layer *terrain = &fields->map->terrain;
    Field list[] = {{"image", .path = &terrain->path},
                    {"legend", .path = &terrain->legend},
                    {"snap", .flag = &terrain->snap},
                    {0}};
    terrain->where = fields->where;
    if (fields_object(fields, "an \"image\" and a \"legend\" in { }", list)) {
        fields_need(fields, list[0], "\"terrain\"", terrain->where);
        fields_need(fields, list[1], "\"terrain\"", terrain->where);
    }
}

static void read_importance(Fields *fields) {
    GazetteerSource *names = &fields->map->names;
    if (fields_take_number(fields, &names->least_rank)) {
        names->importance = IMPORTANT_BY_RANK;
    } else if (json_peek(&fields->json) == JSON_BOOL) {
        names->importance = json_bool(&fields->json) ? IMPORTANT_ALL : IMPORTANT_NONE;
    } else {
        names->importance = IMPORTANT_IF_MARKED;
        names->property[PLACE_MARK] =
            fields_text(fields, "a rank, true, false or the name of a property");
        names->is_stated[PLACE_MARK] = true;
    }
}

void section_names(Fields *fields) {
    enum { GEOJSON = PLACE_PROPERTY_COUNT, CSV };
    GazetteerSource *names = &fields->map->names;
    *names = (GazetteerSource){.where = fields->where, .property = {"name", "rank", "key"}};
    Field list[] = {
        {"name", .text = &names->property[PLACE_NAME], .wanted = "the name of a property"},
        PROPERTY_FIELD("rank", &names->property[PLACE_RANK]),
        PROPERTY_FIELD("key", &names->property[PLACE_KEY]),
        {"important", .read = read_importance},
        {"geojson", .path = &names->path},
        {"csv", .path = &names->path},
        {"invert", .flag = &names->invert},
        {0}};
    // A bare path goes to the first field of a list.
    bool is_bare = json_peek(&fields->json) != JSON_OBJECT;
    if (!fields_object(fields, NULL, is_bare ? &list[GEOJSON] : list)) {
        names->is_table = names->path && !source_is_geojson(names->path);
        return;
    }
    for (size_t i = 0; i < PLACE_MARK; i++) {
        names->is_stated[i] = list[i].where.line != 0;
    }
    names->is_table = list[CSV].where.line != 0;
    fields_need_one(fields, list[GEOJSON], list[CSV], "\"names\"", names->where);
}

void section_archipelago(Fields *fields) {
    enum { MAX_ISLAND = 10000000 };
    // Maps that say only `true` were built with these, so their keys rest on them.
    int32_t pixels = 50;
    int32_t reach = 16;
    Field list[] = {{"pixels", .number = &pixels, .least = 1, .most = MAX_ISLAND},
                    {"reach", .number = &reach, .least = 1, .most = MAX_REACH},
                    {0}};
    bool wanted = json_peek(&fields->json) == JSON_BOOL
                      ? json_bool(&fields->json)
                      : fields_object(fields, "true, or \"pixels\" and \"reach\" in { }", list);
    fields->map->island_pixels = wanted ? (uint32_t)pixels : 0;
    fields->map->island_reach = wanted ? (uint32_t)reach : 0;
}
