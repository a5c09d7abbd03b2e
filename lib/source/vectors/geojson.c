// An object's members come in any order, so its coordinates are read by their nesting alone, and
// moved aside if its type turns out to be a point or a line.
#include "source/vectors/geojson.h"

#include "base/limits.h"
#include "source/settings/fields.h"
#include "source/text/decode.h"
#include "source/text/names.h"
#include "source/vectors/plain_positions.h"

enum { RECORD_SEPARATOR = 0x1e };

// Far beyond any map, and far from overflow.
static const double MAX_COORDINATE = 1e15;

typedef enum {
    TYPE_POLYGON,
    TYPE_MULTI_POLYGON,
    TYPE_POINT,
    TYPE_MULTI_POINT,
    TYPE_LINE,
    TYPE_MULTI_LINE,
    TYPE_GEOMETRIES,
    TYPE_FEATURE,
    TYPE_FEATURES,
    TYPE_COUNT,
} GeoJsonType;

static const char *const TYPE_NAMES[TYPE_COUNT] = {
    "Polygon",         "MultiPolygon",       "Point",   "MultiPoint",        "LineString",
    "MultiLineString", "GeometryCollection", "Feature", "FeatureCollection",
};

// Rings get their positions when the feature ends, as a push may move them.
typedef struct {
    Positions positions;
    VEC(Ring) rings;
} RingList;

typedef struct {
    Arena *arena;
    const char *path;
    JsonReader json;
    Diagnostics faults;
    FeatureVisit *visit;
    void *context;
    uint32_t feature_count;
    // Of the feature being read.
    RingList polygons, lines;
    Positions points;
    VEC(Property) properties;
    bool has_points_or_lines;
} GeoJsonReader;

// What the members of one object have said.
typedef struct {
    Where where;
    Slice type;
    bool has_features, has_geometry, has_coordinates;
    uint32_t first_position, first_ring;
    bool has_lone_position;
    Position lone_position;
} GeoJsonObject;

static Where where_next(GeoJsonReader *reader) {
    json_peek(&reader->json);
    return (Where){reader->path, reader->json.line, json_column(&reader->json)};
}

static void refuse(GeoJsonReader *reader, const char *wanted) {
    Where where = where_next(reader);
    json_skip(&reader->json);
    if (!reader->json.fault) {
        diag_error(&reader->faults, DIAG_BAD_GEOJSON, where, "expected %s", wanted);
        diag_hint(&reader->faults, "fix it, or export the file as GeoJSON again");
    }
}

// Enters an object or a list. Null stands for an empty one.
static bool enter(GeoJsonReader *reader, JsonType type, const char *wanted) {
    if (json_peek(&reader->json) == type) {
        (type == JSON_OBJECT ? json_enter_object : json_enter_array)(&reader->json);
        return true;
    }
    if (!json_null(&reader->json)) {
        refuse(reader, wanted);
    }
    return false;
}

// Reads the rest of a list whose first item is next.
static void read_position(GeoJsonReader *reader) {
    JsonReader *json = &reader->json;
    Position at = {json_number(json), 0};
    if (!json_next_item(json)) {
        json_fail(json, "a position needs two numbers, as in [longitude, latitude]");
    }
    at.y = json_number(json);
    while (json_next_item(json)) { // height, and whatever else
        json_skip(json);
    }
    if (MAX(at.x, at.y) > MAX_COORDINATE || MIN(at.x, at.y) < -MAX_COORDINATE) {
        json_fail(json, "the coordinate is too large");
    }
    PUSH(reader->arena, reader->polygons.positions, at);
}

typedef enum { NEST_EMPTY, NEST_POSITION, NEST_RING, NEST_POLYGONS } Nesting;

static Nesting read_nested(GeoJsonReader *reader, bool after_ring) {
    JsonReader *json = &reader->json;
    json_enter_array(json);
    if (!json_next_item(json)) {
        return NEST_EMPTY;
    }
    if (json_peek(json) != JSON_ARRAY) {
        read_position(reader);
        return NEST_POSITION;
    }
    uint32_t first = reader->polygons.positions.count;
    Nesting items = NEST_EMPTY;
    do {
        Nesting item = read_nested(reader, items == NEST_RING);
        if (item != NEST_EMPTY && items != NEST_EMPTY && item != items) {
            json_fail(json, "the coordinates are nested unevenly");
        }
        if (item == NEST_POSITION) {
            plain_positions_read(reader->arena, json, &reader->polygons.positions);
        }
        items = MAX(items, item);
    } while (json_next_item(json));
    if (items == NEST_POSITION) {
        PUSH(reader->arena, reader->polygons.rings,
             (Ring){NULL, reader->polygons.positions.count - first, after_ring});
        return NEST_RING;
    }
    return items == NEST_EMPTY ? NEST_EMPTY : NEST_POLYGONS;
}

static void drop_coordinates(GeoJsonReader *reader, const GeoJsonObject *object) {
    reader->polygons.positions.count = object->first_position;
    reader->polygons.rings.count = object->first_ring;
}

static void read_coordinates(GeoJsonReader *reader, GeoJsonObject *object) {
    if (json_null(&reader->json)) {
        return;
    }
    JsonReader start = reader->json;
    Nesting nesting = read_nested(reader, false);
    JsonReader end = reader->json;
    object->has_lone_position = nesting == NEST_POSITION && !end.fault;
    if (object->has_lone_position) {
        object->lone_position =
            reader->polygons.positions.items[reader->polygons.positions.count - 1];
    }
    if (nesting == NEST_POSITION || end.fault) {
        drop_coordinates(reader, object);
    }
    if (end.fault) { // if it is still JSON, the features after it can be read
        reader->json = start;
        json_skip(&reader->json);
    }
    if (end.fault && !reader->json.fault) {
        diag_error(&reader->faults, DIAG_BAD_COORDINATES,
                   (Where){reader->path, end.line, json_column(&end)}, "%s", end.fault);
        diag_hint(&reader->faults, "a polygon is written [[[x, y], [x, y], [x, y], ...]], with no "
                                   "quotes round the numbers");
    }
}

// Python writes a missing value as NaN, which JSON lacks.
static bool take_nan(JsonReader *json) {
    bool found = json->end - json->at >= 3 && memcmp(json->at, "NaN", 3) == 0;
    json->at += found ? 3 : 0;
    return found;
}

// 12.0 is 12: a column with a gap in it comes out of a data frame that way.
static Slice without_zero_fraction(Slice number) {
    size_t size = number.size;
    while (size && number.bytes[size - 1] == '0') {
        size--;
    }
    return size && number.bytes[size - 1] == '.' ? (Slice){number.bytes, size - 1} : number;
}

static void read_properties(GeoJsonReader *reader) {
    JsonReader *json = &reader->json;
    if (json_peek(json) == JSON_ARRAY) { // PHP and Lua write an empty object as []
        json_skip(json);
        return;
    }
    if (!enter(reader, JSON_OBJECT, "properties in { }")) {
        return;
    }
    for (Slice name; json_next_field(json, &name);) {
        Property property = {name, json_peek(json), slice_of("")};
        if (property.type == JSON_STRING) {
            property.text = json_string(json);
        } else if (property.type == JSON_NUMBER) {
            property.text = without_zero_fraction(json_skip(json));
        } else if (property.type == JSON_BOOL) {
            property.text = json_skip(json);
        } else if (take_nan(json)) {
            property.type = JSON_NULL;
        } else {
            json_skip(json);
        }
        PUSH(reader->arena, reader->properties, property);
    }
}

static GeoJsonType type_named(Arena *arena, Slice name) {
    size_t type = slice_index(name, TYPE_NAMES, TYPE_COUNT);
    for (size_t i = 0; type == TYPE_COUNT && i < TYPE_COUNT; i++) {
        bool same = string_equal(name_lower(arena, name_trim(name)),
                                 name_lower(arena, slice_of(TYPE_NAMES[i])));
        type = same ? i : type;
    }
    return (GeoJsonType)type;
}

static void report_type(GeoJsonReader *reader, const GeoJsonObject *object) {
    const char *name = slice_copy(reader->arena, object->type);
    const char *nearest = string_nearest(name, TYPE_NAMES, TYPE_COUNT);
    diag_error(&reader->faults, DIAG_BAD_GEOJSON, object->where, "%s",
               *name ? string_format(reader->arena, "\"%s\" is not a type of GeoJSON", name)
                     : "this is not GeoJSON: it has no \"type\"");
    if (nearest && *name && !string_equal(name, "Topology")) {
        diag_hint(&reader->faults, "did you mean \"%s\"?", nearest);
    } else {
        diag_hint(&reader->faults, "convert TopoJSON, Esri JSON and the like to GeoJSON first");
    }
}

static void move_points_or_lines(GeoJsonReader *reader, const GeoJsonObject *object,
                                 bool are_lines) {
    const RingList *read = &reader->polygons;
    if (object->has_lone_position && !are_lines) {
        PUSH(reader->arena, reader->points, object->lone_position);
    }
    for (uint32_t i = object->first_position; i < read->positions.count; i++) {
        if (are_lines) {
            PUSH(reader->arena, reader->lines.positions, read->positions.items[i]);
        } else {
            PUSH(reader->arena, reader->points, read->positions.items[i]);
        }
    }
    for (uint32_t i = object->first_ring; are_lines && i < read->rings.count; i++) {
        PUSH(reader->arena, reader->lines.rings, read->rings.items[i]);
    }
    drop_coordinates(reader, object);
    reader->has_points_or_lines = true;
}

// Checks an object that has ended, and tells its type.
static GeoJsonType close_object(GeoJsonReader *reader, const GeoJsonObject *object) {
    GeoJsonType type = type_named(reader->arena, object->type);
    if (object->type.size == 0 && (object->has_features || object->has_geometry)) {
        return object->has_features ? TYPE_FEATURES : TYPE_FEATURE;
    }
    const char *lacking = type <= TYPE_MULTI_POLYGON && !object->has_coordinates ? "coordinates"
                          : type == TYPE_FEATURES && !object->has_features       ? "features"
                                                                                 : NULL;
    if (type == TYPE_COUNT) {
        report_type(reader, object);
    } else if (lacking) {
        diag_error(&reader->faults, DIAG_BAD_GEOJSON, object->where, "this %s has no \"%s\"",
                   TYPE_NAMES[type], lacking);
        diag_hint(&reader->faults, "check the spelling, or write \"%s\": null", lacking);
    } else if (type >= TYPE_POINT && type <= TYPE_MULTI_LINE) {
        move_points_or_lines(reader, object, type >= TYPE_LINE);
    }
    return type;
}

static void read_geometry(GeoJsonReader *reader);
static void read_feature(GeoJsonReader *reader);

static void read_list(GeoJsonReader *reader, void (*read_item)(GeoJsonReader *reader)) {
    if (enter(reader, JSON_ARRAY, "a list in [ ]")) {
        while (json_next_item(&reader->json)) {
            read_item(reader);
        }
    }
}

// Features and properties are foreign members inside a geometry.
static void read_member(GeoJsonReader *reader, Slice name, bool in_geometry,
                        GeoJsonObject *object) {
    if (slice_is(name, "type") && json_peek(&reader->json) == JSON_STRING) {
        object->type = json_string(&reader->json);
    } else if (slice_is(name, "coordinates") && !object->has_geometry &&
               !slice_is(object->type, TYPE_NAMES[TYPE_FEATURE])) {
        object->has_coordinates = true;
        read_coordinates(reader, object);
    } else if (slice_is(name, "geometry")) {
        object->has_geometry = true;
        read_geometry(reader);
    } else if (slice_is(name, "geometries")) {
        read_list(reader, read_geometry);
    } else if (slice_is(name, "properties") && !in_geometry) {
        reader->properties.count = 0;
        read_properties(reader);
    } else if (slice_is(name, "features") && !in_geometry) {
        object->has_features = true;
        read_list(reader, read_feature);
        drop_coordinates(reader, object);
    } else {
        json_skip(&reader->json);
    }
}

// TYPE_COUNT if there is none, or no sound one.
static GeoJsonType read_object(GeoJsonReader *reader, bool in_geometry) {
    GeoJsonObject object = {.where = where_next(reader),
                            .type = slice_of(""),
                            .first_position = reader->polygons.positions.count,
                            .first_ring = reader->polygons.rings.count};
    if (!enter(reader, JSON_OBJECT, in_geometry ? "a geometry in { }" : "a feature in { }")) {
        return TYPE_COUNT;
    }
    for (Slice name; json_next_field(&reader->json, &name);) {
        read_member(reader, name, in_geometry, &object);
    }
    return reader->json.fault ? TYPE_COUNT : close_object(reader, &object);
}

static void read_geometry(GeoJsonReader *reader) {
    read_object(reader, true);
}

static Shape shape_of(RingList *list) {
    uint32_t first = 0;
    FOR_EACH (ring, list->rings) {
        ring->positions = list->positions.items + first;
        first += ring->count;
    }
    return (Shape){list->rings.items, list->rings.count};
}

static void read_feature(GeoJsonReader *reader) {
    reader->polygons.positions.count = reader->polygons.rings.count = 0;
    reader->lines.positions.count = reader->lines.rings.count = 0;
    reader->points.count = reader->properties.count = 0;
    reader->has_points_or_lines = false;
    Where where = where_next(reader);
    if (read_object(reader, false) >= TYPE_FEATURES) {
        return;
    }
    if (++reader->feature_count > MAX_RECORDS) {
        diag_error(&reader->faults, DIAG_TOO_MANY_FEATURES, where,
                   "the file has more features than the limit of %d", MAX_RECORDS);
        diag_hint(&reader->faults, "dissolve the features of each area, or crop the file");
        json_fail(&reader->json, "too many features");
        return;
    }
    Feature feature = {
        .where = where,
        .properties = reader->properties.items,
        .property_count = reader->properties.count,
        .shape = shape_of(&reader->polygons),
        .lines = shape_of(&reader->lines),
        .points = {reader->points.items, reader->points.count, false},
        .has_points_or_lines = reader->has_points_or_lines,
    };
    reader->visit(reader->context, &feature);
}

// Several objects may follow each other, as in GeoJSON Lines and RFC 8142.
static bool next_object(JsonReader *json) {
    if (json_peek(json) == JSON_INVALID && json->at < json->end && *json->at == RECORD_SEPARATOR) {
        json->at++;
    }
    return json_peek(json) == JSON_OBJECT;
}

bool geojson_read(Arena *scratch, const char *path, Where wanted_by, FeatureVisit *visit,
                  void *context, Diagnostics *diags) {
    Slice text;
    if (!text_file_read(scratch, path, wanted_by, &text, diags)) {
        return false;
    }
    GeoJsonReader reader = {.arena = scratch,
                            .path = path,
                            .json = json_reader(scratch, text),
                            .faults = {.arena = scratch},
                            .visit = visit,
                            .context = context};
    if (next_object(&reader.json)) {
        do {
            read_feature(&reader);
        } while (next_object(&reader.json));
    } else if (json_peek(&reader.json) == JSON_ARRAY) {
        read_list(&reader, read_feature);
    } else if (*reader.json.at && strchr("/#`", *reader.json.at)) {
        json_fail(&reader.json, "expected GeoJSON in { }");
    } else {
        diag_error(diags, DIAG_BAD_GEOJSON, where_next(&reader), "%s",
                   reader.json.at == reader.json.end ? "the file is empty" : "this is not GeoJSON");
        diag_hint(diags, strncmp(text.bytes, "version https://git-lfs", 23) == 0
                             ? "it is a Git LFS pointer; run: git lfs pull"
                             : "export the layer as GeoJSON");
        return false;
    }
    json_finish(&reader.json);
    diag_append_capped(&reader.faults, path, "faults", diags);
    if (reader.json.fault && reader.feature_count <= MAX_RECORDS) {
        fields_report_fault(&reader.json, path, diags);
    }
    return !reader.json.fault && !reader.faults.failures;
}
