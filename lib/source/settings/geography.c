#include "source/settings/sections.h"

#include "source/settings/feature_fields.h"

void section_density(Fields *fields) {
    DensitySource *density = &fields->map->density;
    Field list[] = {{"image", .path = &density->path},
                    {"invert", .flag = &density->invert},
                    {"strength", .decimal = &density->strength, .most = 8},
                    {"bounds", .extent = &density->extent},
                    {0}};
    density->where = fields->where;
    if (fields_object(fields, NULL, list) && !list[0].where.line) {
        diag_error(fields->diags, DIAG_MISSING_FIELD, density->where,
                   "\"density\" needs an \"image\"");
    }
}

static void read_river_filter(Fields *fields) {
    fields->map->rivers.filter = feature_filter_read(fields);
}

void section_rivers(Fields *fields) {
    enum { GEOJSON, IMAGE, RANK, INVERT, BOUNDS, WHERE, NAME };
    RiverSource *rivers = &fields->map->rivers;
    Field list[] = {{"geojson", .path = &rivers->path},    {"image", .path = &rivers->path},
                    PROPERTY_FIELD("rank", &rivers->rank), {"invert", .flag = &rivers->invert},
                    {"bounds", .extent = &rivers->extent}, {"where", .read = read_river_filter},
                    PROPERTY_FIELD("name", &rivers->name), {0}};
    rivers->where = fields->where;
    rivers->name = "name";
    if (!fields_object(fields, NULL, list)) {
        rivers->is_picture = rivers->path && !source_is_geojson(rivers->path);
        return;
    }
    rivers->is_picture = list[IMAGE].where.line != 0;
    rivers->is_name_stated = list[NAME].where.line != 0;
    for (size_t i = WHERE; rivers->is_picture && !list[GEOJSON].where.line && i <= NAME; i++) {
        if (list[i].where.line) {
            diag_error(fields->diags, DIAG_MISPLACED_FIELD, list[i].where,
                       "\"%s\" does not go with \"image\"", list[i].name);
            diag_hint(fields->diags, "remove it: a picture has no properties to choose %s",
                      i == WHERE ? "by" : "from");
        }
    }
    if (list[GEOJSON].where.line && !rivers->is_picture && rivers->extent.is_given) {
        diag_error(fields->diags, DIAG_MISPLACED_FIELD, list[BOUNDS].where,
                   "\"bounds\" does not go with \"geojson\"");
        diag_hint(fields->diags, "remove it: lines are placed by their coordinates");
    }
    if (fields_need_one(fields, list[GEOJSON], list[IMAGE], "\"rivers\"", rivers->where) &&
        rivers->is_picture && rivers->rank) {
        diag_error(fields->diags, DIAG_MISPLACED_FIELD, list[RANK].where,
                   "\"rank\" does not go with \"image\"");
        diag_hint(fields->diags, "remove it: in a picture, the stronger line is the larger river");
    }
}

void section_elevation(Fields *fields) {
    ElevationSource *elevation = &fields->map->elevation;
    enum { MAX_STEP = 1000, MAX_BASE = 100000 }; // in metres: beyond any planet's relief
    Field list[] = {{"image", .path = &elevation->path},
                    {"step", .decimal = &elevation->step, .most = MAX_STEP},
                    {"base", .number = &elevation->base, .least = -MAX_BASE, .most = MAX_BASE},
                    {"bounds", .extent = &elevation->extent},
                    {0}};
    elevation->where = fields->where;
    if (fields_object(fields, NULL, list)) {
        fields_need(fields, list[0], "\"elevation\"", elevation->where);
    }
    if (fixed_from(elevation->step) == 0) {
        diag_error(fields->diags, DIAG_BAD_VALUE, list[1].where,
                   "\"step\" must be at least a millionth of a metre");
        diag_hint(fields->diags, "write how many metres lie between one grey and the next");
    }
}

void section_terrain(Fields *fields) {
    Layer *terrain = &fields->map->terrain;
    Field list[] = {{"image", .path = &terrain->path},
                    {"legend", .path = &terrain->legend},
                    {"snap", .flag = &terrain->snap},
                    {"bounds", .extent = &terrain->extent},
                    {0}};
    terrain->where = fields->where;
    if (fields_object(fields, "an \"image\" and a \"legend\" in { }", list)) {
        fields_need(fields, list[0], "\"terrain\"", terrain->where);
        fields_need(fields, list[1], "\"terrain\"", terrain->where);
    }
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
