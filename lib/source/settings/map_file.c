#include "source/settings/map_file.h"

#include "base/limits.h"
#include "os/file.h"
#include "source/pictures/picture.h"
#include "source/settings/map_features.h"
#include "source/settings/map_layers.h"
#include "source/settings/map_places.h"
#include "source/text/names.h"

enum { FORMAT = 1 };

// Far beyond any map, and far from overflow.
static const double MAX_MAGNITUDE = 1e12;

typedef enum {
    FIELD_FORMAT,
    FIELD_LAYERS,
    FIELD_SIZE,
    FIELD_BOUNDS,
    FIELD_WRAP,
    FIELD_SEED,
    FIELD_DENSITY,
    FIELD_LOCATIONS,
    FIELD_TARGETS,
    FIELD_PROVINCE_SIZE,
    FIELD_MIN_PIXELS,
    FIELD_LEDGER,
    FIELD_OUTPUT,
    FIELD_CANVAS,
    FIELD_OVERRIDES,
    FIELD_PROJECTION,
    FIELD_RIVERS,
    FIELD_ELEVATION,
    FIELD_TERRAIN,
    FIELD_NAMES,
    FIELD_PINS,
    FIELD_WANDER,
    FIELD_ARCHIPELAGO,
    FIELD_STRAITS,
    FIELD_SCHEMA,
    FIELD_COUNT,
} MapField;

static const char *const MAP_FIELDS[FIELD_COUNT] = {
    "format",    "layers",      "size",          "bounds",     "wrap",    "seed",   "density",
    "locations", "targets",     "province_size", "min_pixels", "ledger",  "output", "canvas",
    "overrides", "projection",  "rivers",        "elevation",  "terrain", "names",  "pins",
    "wander",    "archipelago", "straits",       "$schema",
};

MapFile map_file_defaults(void) {
    return (MapFile){
        .province_size = 4,
        .min_pixels = 9,
        .wander = 50,
        .elevation_step = 1,
        .strait_reach = -1,
        .ledger = "keys.jsonl",
        .output = "build",
        .scale = {1, 1},
    };
}

static void read_count(Fields *fields, uint32_t least, uint32_t *count) {
    int64_t number = 0;
    if (fields_integer(fields, least, MAX_RECORDS, &number)) {
        *count = (uint32_t)MAX(number, 1); // 0 asks for as few as can be, and so does 1
    }
}

static bool all_within(const double *values, size_t count, double least, double most) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] < least || values[i] > most) {
            return false;
        }
    }
    return true;
}

static void read_format(Fields *fields, Where where) {
    int64_t format = FORMAT;
    if (fields_integer(fields, 1, INT64_MAX, &format) && format != FORMAT) {
        diag_error(fields->diags, "unknown-format", where, "this version reads only \"format\": %d",
                   FORMAT);
        diag_hint(fields->diags, "use a newer mapc");
    }
}

static void read_size(Fields *fields, Where where, MapFile *map) {
    double size[2];
    if (!fields_numbers(fields, 2, "[width, height]", size)) {
        return;
    }
    if (!all_within(size, 2, 1, MAX_CANVAS_SIDE) || size[0] * size[1] > MAX_PIXELS ||
        size[0] != (int32_t)size[0] || size[1] != (int32_t)size[1]) {
        diag_error(fields->diags, "bad-value", where,
                   "\"size\" takes whole numbers from 1 to %d, and at most %d pixels in all",
                   MAX_CANVAS_SIDE, MAX_PIXELS);
        return;
    }
    map->width = (int32_t)size[0];
    map->height = (int32_t)size[1];
}

static void read_bounds(Fields *fields, Where where, MapFile *map) {
    double sides[4];
    if (!fields_numbers(fields, 4, "[west, south, east, north]", sides)) {
        return;
    }
    Bounds bounds = {sides[0], sides[1], sides[2], sides[3]};
    // GeoJSON writes a box over the antimeridian with its west the greater.
    if (bounds.west > 0 && bounds.east < 0 && all_within(sides, 4, -180, 180)) {
        bounds.east += 360;
    }
    if (!all_within(sides, 4, -MAX_MAGNITUDE, MAX_MAGNITUDE) ||
        bounds.east - bounds.west < 1 / MAX_MAGNITUDE ||
        bounds.north - bounds.south < 1 / MAX_MAGNITUDE) {
        diag_error(fields->diags, "bad-value", where, "these \"bounds\" are not those of a map");
        diag_hint(fields->diags, "write [west, south, east, north], such as [-180, -90, 180, 90]");
        return;
    }
    map->bounds = bounds;
    map->has_bounds = true;
}

static void read_projection(Fields *fields, Where where, MapFile *map) {
    const char *name = fields_text(fields, "the name of a projection");
    if (!name) {
        return;
    }
    Slice lower = slice_of(name_lower(fields->arena, name_trim(slice_of(name))));
    size_t projection = slice_index(lower, PROJECTION_NAMES, PROJECTION_COUNT);
    if (projection == PROJECTION_COUNT) {
        diag_error(fields->diags, "bad-value", where, "there is no projection \"%s\"", name);
        diag_hint(fields->diags, "write equirectangular, mercator or miller; for any other, "
                                 "project the files first and give \"bounds\" in their units");
        return;
    }
    map->projection = (Projection)projection;
    map->projection_where = where;
}

static void read_wander(Fields *fields, MapFile *map) {
    int32_t wander = 0;
    if (fields_int32(fields, 0, 100, &wander)) {
        map->wander = (uint32_t)wander;
    }
}

static void read_density(Fields *fields, Where where, MapFile *map) {
    static const char *const NAMES[] = {"image", "invert"};
    map->density_where = where;
    if (json_peek(&fields->json) != JSON_OBJECT) {
        map->density = fields_path(fields);
        return;
    }
    json_enter_object(&fields->json);
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == 0) {
            map->density = fields_path(fields);
        } else {
            fields_bool(fields, &map->invert_density);
        }
    }
    if (!set.lines[0]) {
        diag_error(fields->diags, "missing-field", where, "\"density\" needs an \"image\"");
    }
}

static void read_counts(Fields *fields, Where where, MapFile *map) {
    map->counts_where = where;
    if (!fields_enter(fields, JSON_OBJECT, "counts by kind, such as {\"land\": 500}")) {
        return;
    }
    FieldSet set = {.known = KIND_NAMES, .known_count = KIND_COUNT};
    while (fields_next(fields, &set)) {
        if (set.field == KIND_LAKE) {
            diag_error(fields->diags, "misplaced-field", set.where, "lakes take no count");
            diag_hint(fields->diags, "remove it: lake locations are as large as the sea's");
            json_skip(&fields->json);
        } else {
            read_count(fields, 0, &map->counts[set.field]);
        }
    }
}

static void add_target(Fields *fields, const char *place, Target target, MapFile *map) {
    const char *slash = strchr(place, '/');
    target.level = slash ? level_from_name((Slice){place, (size_t)(slash - place)}) : LEVEL_COUNT;
    if (!slash || target.level < LEVEL_AREA || target.level > LEVEL_SUBCONTINENT ||
        !key_is_valid(slice_of(slash + 1))) {
        diag_error(fields->diags, "bad-target", target.where, "\"%s\" cannot have a target", place);
        diag_hint(fields->diags, "write area/KEY, region/KEY or subcontinent/KEY, such as "
                                 "\"region/new_zealand\"");
        return;
    }
    target.key = slash + 1;
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *other = &map->targets.items[i];
        if (other->level == target.level && string_equal(other->key, target.key)) {
            diag_error(fields->diags, "repeated-field", target.where,
                       "\"%s\" was already given on line %u", place, other->where.line);
            diag_hint(fields->diags, "keep one of the two");
            return;
        }
    }
    PUSH(fields->arena, map->targets, target);
}

static void read_targets(Fields *fields, MapFile *map) {
    if (!fields_enter(fields, JSON_OBJECT, "counts by place, such as {\"area/crete\": 12}")) {
        return;
    }
    for (Slice place; json_next_field(&fields->json, &place);) {
        Target target = {.where = {fields->path, fields->json.line, 0}};
        fields->name = slice_copy(fields->arena, place);
        read_count(fields, 1, &target.count);
        add_target(fields, fields->name, target, map);
    }
}

static void read_scale(Fields *fields, Where where, double scale[2]) {
    JsonReader ahead = fields->json;
    double both = json_number(&ahead);
    if (!ahead.fault) {
        fields->json = ahead;
        scale[0] = scale[1] = both;
    } else {
        fields_numbers(fields, 2, "a number or [sx, sy]", scale);
    }
    if (!all_within(scale, 2, 1.0 / MAX_CANVAS_SIDE, MAX_CANVAS_SIDE)) {
        diag_error(fields->diags, "bad-value", where, "\"scale\" must lie between 1/%d and %d",
                   MAX_CANVAS_SIDE, MAX_CANVAS_SIDE);
    }
}

static void read_placement(Fields *fields, Where where, MapFile *map) {
    static const char *const NAMES[] = {"offset", "scale"};
    enum { MAX_OFFSET = 1000000 };
    map->placement_where = where;
    map->has_placement = fields_enter(fields, JSON_OBJECT, "an \"offset\" and a \"scale\" in { }");
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (map->has_placement && fields_next(fields, &set)) {
        if (set.field == 1) {
            read_scale(fields, set.where, map->scale);
        } else if (fields_numbers(fields, 2, "[dx, dy]", map->offset) &&
                   !all_within(map->offset, 2, -MAX_OFFSET, MAX_OFFSET)) {
            diag_error(fields->diags, "bad-value", set.where,
                       "\"offset\" must be within %d pixels either way", MAX_OFFSET);
        }
    }
}

static void read_override(Fields *fields, MapFile *map) {
    enum { TO = OVERRIDE_JOIN + 1 };
    static const char *const NAMES[] = {
        [OVERRIDE_MOVE] = "move", [OVERRIDE_JOIN] = "join", [TO] = "to"};
    Override override = {.where = fields_where(fields)};
    fields->name = NULL;
    if (!fields_enter(fields, JSON_OBJECT, "an override in { }")) {
        return;
    }
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == TO) {
            override.to = fields_key(fields);
        } else {
            override.type = (OverrideType)set.field;
            override.key = fields_key(fields);
        }
    }
    if (!set.lines[TO] || !set.lines[OVERRIDE_MOVE] == !set.lines[OVERRIDE_JOIN]) {
        diag_error(fields->diags, "bad-override", override.where,
                   "an override needs \"to\", and either \"move\" or \"join\"");
        diag_hint(fields->diags, "write {\"move\": LOCATION, \"to\": PROVINCE} or "
                                 "{\"join\": LOCATION, \"to\": LOCATION}");
    } else if (override.key && override.to) {
        PUSH(fields->arena, map->overrides, override);
    }
}

static void read_overrides(Fields *fields, MapFile *map) {
    if (fields_enter(fields, JSON_ARRAY, "a list of overrides in [ ]")) {
        while (json_next_item(&fields->json)) {
            read_override(fields, map);
        }
    }
}

static void read_geography(Fields *fields, MapField field, Where where, MapFile *map) {
    switch (field) {
    case FIELD_PROJECTION:
        read_projection(fields, where, map);
        break;
    case FIELD_RIVERS:
        map_rivers_read(fields, where, map);
        break;
    case FIELD_ELEVATION:
        map_elevation_read(fields, where, map);
        break;
    case FIELD_TERRAIN:
        map_terrain_read(fields, where, map);
        break;
    case FIELD_NAMES:
        map_names_read(fields, where, map);
        break;
    case FIELD_PINS:
        map_pins_read(fields, map);
        break;
    case FIELD_WANDER:
        read_wander(fields, map);
        break;
    case FIELD_ARCHIPELAGO:
        map_archipelago_read(fields, map);
        break;
    default:
        map_straits_read(fields, map);
    }
}

static void read_field(Fields *fields, MapField field, Where where, MapFile *map) {
    switch (field) {
    case FIELD_FORMAT:
        read_format(fields, where);
        break;
    case FIELD_LAYERS:
        map_layers_read(fields, map);
        break;
    case FIELD_SIZE:
        read_size(fields, where, map);
        break;
    case FIELD_BOUNDS:
        read_bounds(fields, where, map);
        break;
    case FIELD_WRAP:
        fields_bool(fields, &map->wrap);
        break;
    case FIELD_SEED:
        fields_integer(fields, INT64_MIN, INT64_MAX, &map->seed);
        break;
    case FIELD_DENSITY:
        read_density(fields, where, map);
        break;
    case FIELD_LOCATIONS:
        read_counts(fields, where, map);
        break;
    case FIELD_TARGETS:
        read_targets(fields, map);
        break;
    case FIELD_PROVINCE_SIZE:
        read_count(fields, 1, &map->province_size);
        break;
    case FIELD_MIN_PIXELS:
        read_count(fields, 0, &map->min_pixels);
        break;
    case FIELD_LEDGER:
        map->ledger = fields_path(fields);
        break;
    case FIELD_OUTPUT:
        map->output = fields_path(fields);
        break;
    case FIELD_CANVAS:
        read_placement(fields, where, map);
        break;
    case FIELD_OVERRIDES:
        read_overrides(fields, map);
        break;
    case FIELD_SCHEMA:
        fields_text(fields, "a path or an address in quotes");
        break;
    default:
        read_geography(fields, field, where, map);
    }
}

// The first thing that is placed by coordinates, or NULL.
static const Where *user_of_bounds(const MapFile *map) {
    for (uint32_t i = 0; i < map->layers.count; i++) {
        if (layer_is_geojson(&map->layers.items[i])) {
            return &map->layers.items[i].where;
        }
    }
    if (map->rivers.path && !map->rivers.is_picture) {
        return &map->rivers.where;
    }
    if (map->names.path && !map->names.is_table) {
        return &map->names.where;
    }
    for (uint32_t i = 0; i < map->pins.count; i++) {
        if (!map->pins.items[i].in_pixels) {
            return &map->pins.items[i].where;
        }
    }
    return map->projection == PROJECTION_EQUIRECTANGULAR ? NULL : &map->projection_where;
}

static void check_projection(const MapFile *map, Diagnostics *diags) {
    int limit = map->projection == PROJECTION_MERCATOR ? 89 : 90;
    if (map->projection != PROJECTION_EQUIRECTANGULAR && map->has_bounds &&
        (map->bounds.south < -limit || map->bounds.north > limit)) {
        diag_error(diags, "bad-value", map->projection_where,
                   "a %s map needs \"bounds\" in degrees, with latitudes from -%d to %d",
                   PROJECTION_NAMES[map->projection], limit, limit);
        diag_hint(diags, "crop it, such as to [-180, -60, 180, 80]; files that are projected "
                         "already need no \"projection\"");
    }
}

static void check_whole(const FieldSet *set, Where start, const MapFile *map, Diagnostics *diags) {
    if (!set->lines[FIELD_LAYERS]) {
        diag_error(diags, "missing-field", start, "a map needs \"layers\"");
        diag_hint(diags, "add \"layers\": [{\"image\": \"map.png\", \"legend\": \"legend.csv\"}]");
    }
    const Layer *vector = NULL;
    bool has_picture = false;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        vector = !vector && layer_is_geojson(layer) ? layer : vector;
        has_picture = has_picture || !layer_is_geojson(layer);
    }
    const Where *placed = user_of_bounds(map);
    if (placed && !set->lines[FIELD_BOUNDS]) {
        diag_error(diags, "missing-field", *placed, "coordinates need the map's \"bounds\"");
        diag_hint(diags,
                  "add [west, south, east, north], such as \"bounds\": [-180, -90, 180, 90]");
    }
    if (vector && !has_picture && !set->lines[FIELD_SIZE]) {
        diag_error(diags, "missing-field", vector->where, "a map with no picture needs a \"size\"");
        diag_hint(diags, "add [width, height] in pixels, such as \"size\": [4096, 2048]");
    }
}

bool map_file_read(Arena *arena, const char *path, MapFile *map, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    *map = map_file_defaults();
    map->path = slice_copy(arena, slice_of(path));
    map->ledger = path_join(arena, path_folder(arena, path), map->ledger);
    map->output = path_join(arena, path_folder(arena, path), map->output);
    map->counts_where = (Where){.file = map->path};
    Fields fields;
    if (!fields_open(arena, map->path, &fields, diags)) {
        return false;
    }
    Where start = fields_where(&fields);
    if (fields_enter(&fields, JSON_OBJECT, "a map's fields in { }")) {
        FieldSet set = {.known = MAP_FIELDS, .known_count = FIELD_COUNT};
        while (fields_next(&fields, &set)) {
            read_field(&fields, (MapField)set.field, set.where, map);
        }
        check_whole(&set, start, map, diags);
        check_projection(map, diags);
    }
    return diags->failures == failures;
}
