#include "source/settings/map_file.h"

#include "base/limits.h"
#include "os/path.h"
#include "source/settings/sections.h"
#include "source/text/decode.h"
#include "source/text/names.h"

enum { FORMAT = 1, MAX_MIN_AREA = 1000, MAX_SEA_COAST = 50 };

// Maps that leave these out were built with them, so they can never change.
MapFile map_file_defaults(void) {
    return (MapFile){
        .province_size = 4,
        .min_pixels = 9,
        .wander = 50,
        .density.strength = 1,
        .elevation.step = 1,
        .strait_reach = -1,
        .ledger = "keys.jsonl",
        .edits = "edits.txt",
        .output = "build",
        .scale = {1, 1},
    };
}

static void read_format(Fields *fields) {
    int64_t format = FORMAT;
    if (fields_integer(fields, 1, INT64_MAX, &format) && format != FORMAT) {
        diag_error(fields->diags, DIAG_UNKNOWN_FORMAT, fields->where,
                   "this version reads only \"format\": %d", FORMAT);
        diag_hint(fields->diags, "use a newer mapc");
    }
}

static void read_rules(Fields *fields) {
    int64_t rules = 0;
    fields->map->rules_where = fields->where;
    if (fields_integer(fields, RULES_1, INT32_MAX, &rules) && rules > LATEST_RULES) {
        diag_error(fields->diags, DIAG_UNKNOWN_FORMAT, fields->where,
                   "this version knows \"rules\" up to %d", LATEST_RULES);
        diag_hint(fields->diags, "use a newer mapc");
    }
    fields->map->rules = (int32_t)rules;
}

static void read_sea(Fields *fields) {
    double coast = 0;
    Field list[] = {{"coast", .decimal = &coast, .least = 1, .most = MAX_SEA_COAST}, {0}};
    fields_object(fields, "\"coast\" in { }", list);
    fields->map->sea_coast = (uint32_t)(100 * coast + 0.5);
}

static void read_preview(Fields *fields) {
    MapFile *map = fields->map;
    Field list[] = {
        {"relief", .flag = &map->preview_relief}, {"names", .flag = &map->preview_names}, {0}};
    fields_object(fields, "\"relief\" and \"names\" in { }", list);
}

static void read_size(Fields *fields) {
    double size[2];
    if (!fields_numbers(fields, 2, "[width, height]", size)) {
        return;
    }
    if (!all_within(size, 2, 1, MAX_CANVAS_SIDE) || size[0] * size[1] > MAX_PIXELS ||
        size[0] != (int32_t)size[0] || size[1] != (int32_t)size[1]) {
        diag_error(fields->diags, DIAG_BAD_VALUE, fields->where,
                   "\"size\" takes whole numbers from 1 to %d, and at most %d pixels in all",
                   MAX_CANVAS_SIDE, MAX_PIXELS);
        return;
    }
    fields->map->width = (int32_t)size[0];
    fields->map->height = (int32_t)size[1];
}

static void read_projection(Fields *fields) {
    const char *name = fields_text(fields, "the name of a projection");
    if (!name) {
        return;
    }
    Slice lower = slice_of(name_lower(fields->arena, name_trim(slice_of(name))));
    size_t projection = slice_index(lower, PROJECTION_NAMES, PROJECTION_COUNT);
    if (projection == PROJECTION_COUNT) {
        diag_error(fields->diags, DIAG_BAD_VALUE, fields->where, "there is no projection \"%s\"",
                   name);
        diag_hint(fields->diags, "write equirectangular, mercator or miller; for any other, "
                                 "project the files first and give \"bounds\" in their units");
        return;
    }
    fields->map->projection = (Projection)projection;
    fields->map->projection_where = fields->where;
}

static void read_seed(Fields *fields) {
    fields_integer(fields, INT64_MIN, INT64_MAX, &fields->map->seed);
}

static void refuse_lake_count(Fields *fields) {
    diag_error(fields->diags, DIAG_MISPLACED_FIELD, fields->where, "lakes take no count");
    diag_hint(fields->diags, "remove it: lake locations are as large as the sea's");
    json_skip(&fields->json);
}

static void read_counts(Fields *fields) {
    Field list[KIND_COUNT + 1] = {0};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        list[kind] = (Field){KIND_NAMES[kind], .count = &fields->map->counts[kind]};
    }
    list[KIND_LAKE] = (Field){KIND_NAMES[KIND_LAKE], .read = refuse_lake_count};
    fields->map->counts_where = fields->where;
    fields_object(fields, "counts by kind, such as {\"land\": 500}", list);
}

static void read_scale(Fields *fields) {
    MapFile *map = fields->map;
    if (fields_take_number(fields, &map->scale[0])) {
        map->scale[1] = map->scale[0];
    } else {
        fields_numbers(fields, 2, "a number or [sx, sy]", map->scale);
    }
    if (!all_within(map->scale, 2, 1.0 / MAX_CANVAS_SIDE, MAX_CANVAS_SIDE)) {
        diag_error(fields->diags, DIAG_BAD_VALUE, fields->where,
                   "\"scale\" must lie between 1/%d and %d", MAX_CANVAS_SIDE, MAX_CANVAS_SIDE);
    }
}

static void read_placement(Fields *fields) {
    MapFile *map = fields->map;
    enum { MAX_OFFSET = 1000000 }; // many canvases away, and far from overflow
    Field list[] = {
        {"offset", .pair = map->offset, .wanted = "[dx, dy]"}, {"scale", .read = read_scale}, {0}};
    map->placement_where = fields->where;
    map->has_placement = fields_object(fields, "an \"offset\" and a \"scale\" in { }", list);
    if (!all_within(map->offset, 2, -MAX_OFFSET, MAX_OFFSET)) {
        diag_error(fields->diags, DIAG_BAD_VALUE, list[0].where,
                   "\"offset\" must be within %d pixels either way", MAX_OFFSET);
    }
}

// The first thing that is placed by coordinates, or NULL.
static const Where *user_of_bounds(const MapFile *map) {
    FOR_EACH (layer, map->layers) {
        if (layer_is_geojson(layer) || layer->extent.is_given) {
            return &layer->where;
        }
    }
    if (map->density.extent.is_given) {
        return &map->density.where;
    }
    if (map->elevation.extent.is_given) {
        return &map->elevation.where;
    }
    if (map->terrain.extent.is_given) {
        return &map->terrain.where;
    }
    if (map->rivers.path && (!map->rivers.is_picture || map->rivers.extent.is_given)) {
        return &map->rivers.where;
    }
    if (map->names.path && !map->names.is_table) {
        return &map->names.where;
    }
    FOR_EACH (pin, map->pins) {
        if (!pin->in_pixels) {
            return &pin->where;
        }
    }
    FOR_EACH (data, map->data) {
        FOR_EACH (column, data->columns) {
            if ((column->fill.type == FILL_POINTS && !column->fill.points.is_table) ||
                column->fill.picture.extent.is_given) {
                return &column->fill.where;
            }
        }
    }
    return map->projection == PROJECTION_EQUIRECTANGULAR ? NULL : &map->projection_where;
}

static void check_projection(const MapFile *map, Diagnostics *diags) {
    // Mercator puts the poles infinitely far away.
    int limit = map->projection == PROJECTION_MERCATOR ? 89 : 90;
    if (map->projection != PROJECTION_EQUIRECTANGULAR && map->has_bounds &&
        (map->bounds.south < -limit || map->bounds.north > limit)) {
        diag_error(diags, DIAG_BAD_VALUE, map->projection_where,
                   "a %s map needs \"bounds\" in degrees, with latitudes from -%d to %d",
                   PROJECTION_NAMES[map->projection], limit, limit);
        diag_hint(diags, "crop it, such as to [-180, -60, 180, 80]; files that are projected "
                         "already need no \"projection\"");
    }
}

// The first of the map's fields.
enum { FIELD_FORMAT, FIELD_LAYERS, FIELD_SIZE, FIELD_BOUNDS };

static void check_whole(const Field *list, Where start, const MapFile *map, Diagnostics *diags) {
    if (!list[FIELD_LAYERS].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, start, "a map needs \"layers\"");
        diag_hint(diags, "add \"layers\": [{\"image\": \"map.png\", \"legend\": \"legend.csv\"}]");
    }
    bool has_sized_picture = false;
    FOR_EACH (layer, map->layers) {
        has_sized_picture |= layer->path && !layer_is_geojson(layer) && !layer->extent.is_given;
        if (layer->type == LAYER_ABOVE && !map->elevation.path) {
            diag_error(diags, DIAG_MISSING_FIELD, layer->where,
                       "\"above\" needs the map's \"elevation\"");
            diag_hint(diags, "add \"elevation\": {\"image\": \"heights.png\", \"step\": 30}");
        }
    }
    if (map->preview_relief && !map->elevation.path) {
        diag_error(diags, DIAG_MISSING_FIELD, start,
                   "the preview's \"relief\" needs the map's \"elevation\"");
        diag_hint(diags, "add \"elevation\": \"heights.png\", or remove \"relief\"");
    }
    const Where *placed = user_of_bounds(map);
    if (placed && !list[FIELD_BOUNDS].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, *placed, "coordinates need the map's \"bounds\"");
        diag_hint(diags,
                  "add [west, south, east, north], such as \"bounds\": [-180, -90, 180, 90]");
    }
    if (placed && map->layers.count && !has_sized_picture && !list[FIELD_SIZE].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, *placed,
                   "a map with no picture of its own size needs a \"size\"");
        diag_hint(diags, "add [width, height] in pixels, such as \"size\": [4096, 2048]");
    }
}

static void read_map(Fields *fields) {
    MapFile *map = fields->map;
    const char *schema = NULL; // only editors use it
    int32_t wander = (int32_t)map->wander;
    int32_t min_area = 0;
    Extent extent = {0};
    Field list[] = {{"format", .read = read_format},
                    {"layers", .read = section_layers},
                    {"size", .read = read_size},
                    {"bounds", .extent = &extent},
                    {"wrap", .flag = &map->wrap},
                    {"seed", .read = read_seed},
                    {"density", .read = section_density},
                    {"locations", .read = read_counts},
                    {"targets", .read = section_targets},
                    {"province_size", .count = &map->province_size, .least = 1},
                    {"min_pixels", .count = &map->min_pixels},
                    {"ledger", .path = &map->ledger},
                    {"edits", .path = &map->edits},
                    {"output", .path = &map->output},
                    {"canvas", .read = read_placement},
                    {"overrides", .read = section_overrides},
                    {"projection", .read = read_projection},
                    {"rivers", .read = section_rivers},
                    {"elevation", .read = section_elevation},
                    {"terrain", .read = section_terrain},
                    {"names", .read = section_names},
                    {"pins", .read = section_pins},
                    {"wander", .number = &wander, .most = 100},
                    {"archipelago", .read = section_archipelago},
                    {"straits", .read = section_straits},
                    {"data", .read = section_data},
                    {"rules", .read = read_rules},
                    {"min_area", .number = &min_area, .most = MAX_MIN_AREA},
                    {"reserved_ids", .read = section_reserved_ids},
                    {"sea", .read = read_sea},
                    {"preview", .read = read_preview},
                    {"allow", .read = section_allow},
                    {"$schema", .text = &schema, .wanted = "a path or an address in quotes"},
                    {0}};
    Where start = fields_where(fields);
    if (fields_object(fields, "a map's fields in { }", list)) {
        map->wander = (uint32_t)wander;
        map->min_area = (uint32_t)min_area;
        map->has_bounds = extent.is_given;
        map->bounds = extent.bounds;
        check_whole(list, start, map, fields->diags);
        check_projection(map, fields->diags);
    }
}

static MapFile defaults_at(Arena *arena, const char *path) {
    MapFile map = map_file_defaults();
    map.path = slice_copy(arena, slice_of(path));
    map.ledger = path_join(arena, path_folder(arena, path), map.ledger);
    map.edits = path_join(arena, path_folder(arena, path), map.edits);
    map.output = path_join(arena, path_folder(arena, path), map.output);
    map.counts_where = (Where){.file = map.path};
    return map;
}

static void note_default(Arena *arena, MapFile *map, const char *usual, const char *path) {
    if (path == usual) {
        PUSH(arena, map->paths, (WrittenPath){path_name(usual), {.file = map->path}});
    }
}

bool map_file_parse(Arena *arena, const char *path, Slice text, MapFile *map, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    *map = defaults_at(arena, path);
    JsonReader syntax = json_reader(arena, text);
    json_skip(&syntax);
    json_finish(&syntax);
    if (syntax.fault) {
        fields_report_fault(&syntax, map->path, diags);
    } else {
        MapFile before = *map;
        read_map(&(Fields){arena, map, json_reader(arena, text), diags, .lines.arena = arena});
        note_default(arena, map, before.ledger, map->ledger);
        note_default(arena, map, before.edits, map->edits);
    }
    return diags->failures == failures;
}

bool map_file_read(Arena *arena, const char *path, MapFile *map, Diagnostics *diags) {
    Slice text;
    *map = defaults_at(arena, path);
    return text_file_read(arena, map->path, (Where){0}, &text, diags) &&
           map_file_parse(arena, path, text, map, diags);
}
