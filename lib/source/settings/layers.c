#include "source/settings/sections.h"

#include "base/limits.h"
#include "source/settings/feature_fields.h"
#include "source/settings/file_set.h"
#include "source/text/names.h"

// The first six say what type a layer is, in the order of LayerType.
typedef enum {
    FIELD_IMAGE,
    FIELD_GEOJSON,
    FIELD_MASK,
    FIELD_BORDERS,
    FIELD_LOCATIONS,
    FIELD_ABOVE,
    FIELD_BOUNDS,
    FIELD_BLOCK,
    FIELD_DEFINITIONS,
    FIELD_LEGEND,
    FIELD_SNAP,
    FIELD_TRANSPARENT,
    FIELD_LAKES,
    FIELD_KIND,
    FIELD_WHERE,
    FIELD_LOCATION_KEY,
    FIELD_PROVINCE_KEY,
    FIELD_KEY, // and then the rest of GeoJSON's
} LayerField;

static bool belongs_to(const Layer *layer, size_t field) {
    if (field == FIELD_BOUNDS) {
        return !layer_is_geojson(layer) && layer->type != LAYER_ABOVE;
    }
    if (field == FIELD_WHERE) {
        return layer_is_geojson(layer);
    }
    switch (layer->type) {
    case LAYER_ABOVE:
        return field == FIELD_ABOVE || field == FIELD_KIND;
    case LAYER_IMAGE:
        return field == FIELD_IMAGE || field == FIELD_LEGEND || field == FIELD_SNAP ||
               field == FIELD_TRANSPARENT || field == FIELD_LAKES;
    case LAYER_GEOJSON:
        return field == FIELD_GEOJSON || field >= FIELD_KIND;
    case LAYER_MASK:
        return field == FIELD_MASK || field == FIELD_BLOCK || field == FIELD_KIND;
    case LAYER_BORDERS:
        return field == FIELD_BORDERS;
    default:
        return field == FIELD_LOCATIONS || field == FIELD_DEFINITIONS || field == FIELD_SNAP ||
               field == FIELD_TRANSPARENT;
    }
}

static void check_fields(Fields *fields, const Field *list, const Layer *layer) {
    Diagnostics *diags = fields->diags;
    for (size_t field = 0; list[field].name; field++) {
        if (list[field].where.line && !belongs_to(layer, field)) {
            bool by_format =
                layer->type == LAYER_BORDERS && (field == FIELD_BOUNDS || field == FIELD_WHERE);
            diag_error(diags, DIAG_MISPLACED_FIELD, list[field].where,
                       "\"%s\" does not go with \"%s\"%s", list[field].name, list[layer->type].name,
                       !by_format             ? ""
                       : field == FIELD_WHERE ? " in a picture"
                                              : " in GeoJSON");
            diag_hint(diags, field <= FIELD_ABOVE ? "give each file a layer of its own"
                                                  : "remove it from this layer");
        }
    }
    bool is_mask = layer->type == LAYER_MASK || layer->type == LAYER_ABOVE;
    if (layer->type == LAYER_IMAGE && !list[FIELD_LEGEND].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, layer->where, "an image layer needs a \"legend\"");
        diag_hint(diags, "name a CSV file with the columns color and kind");
    } else if (layer->type == LAYER_GEOJSON && !list[FIELD_KIND].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, layer->where, "a GeoJSON layer needs a \"kind\"");
        diag_hint(diags, "add \"kind\": \"land\", or impassable, sea or lake");
    } else if (layer->type == LAYER_LOCATIONS && layer->snap &&
               !list[FIELD_DEFINITIONS].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, layer->where, "\"snap\" needs \"definitions\"");
        diag_hint(diags, "list the colors that are meant: without that, each one is a location");
    } else if (layer->type == LAYER_MASK && layer->block && !list[FIELD_BOUNDS].where.line) {
        diag_error(diags, DIAG_MISSING_FIELD, layer->where,
                   "\"block\" needs the mask's \"bounds\"");
        diag_hint(diags, "add them, or remove it: a mask without bounds is taken pixel for pixel");
    } else if (is_mask && layer->kinds.property) {
        diag_error(diags, DIAG_BAD_KIND, list[FIELD_KIND].where,
                   "only GeoJSON has properties to take a kind from");
        diag_hint(diags, "write \"kind\": \"impassable\"");
    } else if (is_mask && layer->kind != KIND_IMPASSABLE && layer->kind != KIND_COUNT) {
        diag_error(diags, DIAG_BAD_KIND, list[FIELD_KIND].where,
                   "a mask can only make land impassable");
        diag_hint(diags, "paint %s with an image layer", KIND_NAMES[layer->kind]);
    }
}

// The one that is being read.
static Layer *open_layer(const Fields *fields) {
    return &fields->map->layers.items[fields->map->layers.count - 1];
}

static void read_files(Fields *fields) {
    Layer *layer = open_layer(fields);
    layer->files = file_set_read(fields);
    layer->path = layer->files.count ? layer->files.items[0] : NULL;
}

static void read_kind(Fields *fields) {
    Layer *layer = open_layer(fields);
    if (json_peek(&fields->json) == JSON_OBJECT) {
        layer->kinds = feature_kinds_read(fields);
    } else {
        Field word[] = {{"kind", .kind = &layer->kind, .where = fields->where}, {0}};
        fields_object(fields, NULL, word);
    }
}

static void read_filter(Fields *fields) {
    open_layer(fields)->filter = feature_filter_read(fields);
}

// False if it is of no type.
static bool read_fields(Fields *fields, Layer *layer) {
    enum { MAX_HEIGHT = 100000, MAX_WIDTH = 1000 }; // in metres, and in pixels
    Field list[] = {{"image", .path = &layer->path},
                    {"geojson", .read = read_files},
                    {"mask", .path = &layer->path},
                    {"borders", .path = &layer->path},
                    {"locations", .path = &layer->path},
                    {"above", .decimal = &layer->above, .least = -MAX_HEIGHT, .most = MAX_HEIGHT},
                    {"bounds", .extent = &layer->extent},
                    {"block", .number = &layer->block, .least = 1, .most = COARSEST_BLOCK},
                    {"definitions", .path = &layer->legend},
                    {"legend", .path = &layer->legend},
                    {"snap", .flag = &layer->snap},
                    {"transparent", .flag = &layer->transparent},
                    {"lakes", .flag = &layer->lakes},
                    {"kind", .read = read_kind},
                    {"where", .read = read_filter},
                    PROPERTY_FIELD("location_key", &layer->key_property[LEVEL_LOCATION]),
                    PROPERTY_FIELD("province_key", &layer->key_property[LEVEL_PROVINCE]),
                    PROPERTY_FIELD("key", &layer->key_property[LEVEL_AREA]),
                    PROPERTY_FIELD("location", &layer->name_property[LEVEL_LOCATION]),
                    PROPERTY_FIELD("province", &layer->name_property[LEVEL_PROVINCE]),
                    PROPERTY_FIELD("area", &layer->name_property[LEVEL_AREA]),
                    PROPERTY_FIELD("region", &layer->name_property[LEVEL_REGION]),
                    PROPERTY_FIELD("subcontinent", &layer->name_property[LEVEL_SUBCONTINENT]),
                    PROPERTY_FIELD("continent", &layer->name_property[LEVEL_CONTINENT]),
                    PROPERTY_FIELD("region_key", &layer->key_property[LEVEL_REGION]),
                    PROPERTY_FIELD("subcontinent_key", &layer->key_property[LEVEL_SUBCONTINENT]),
                    PROPERTY_FIELD("continent_key", &layer->key_property[LEVEL_CONTINENT]),
                    {"dissolve", .flag = &layer->dissolve},
                    {"width", .decimal = &layer->width, .least = 1, .most = MAX_WIDTH},
                    {0}};
    if (!fields_object(fields, "a layer in { }", list)) {
        return false;
    }
    size_t type = 0;
    while (type <= FIELD_ABOVE && !list[type].where.line) {
        type++;
    }
    if (type > FIELD_ABOVE) {
        diag_error(fields->diags, DIAG_MISSING_FIELD, layer->where, "this layer names no file");
        diag_hint(
            fields->diags,
            "give it \"image\", \"geojson\", \"mask\", \"above\", \"borders\" or \"locations\"");
        return false;
    }
    layer->type = (LayerType)type;
    check_fields(fields, list, layer);
    for (Level level = LEVEL_LOCATION; level < LEVEL_AREA; level++) {
        if (layer->name_property[level] && !list[FIELD_LOCATION_KEY + level].where.line) {
            layer->key_property[level] = list[FIELD_LOCATION_KEY + level].name;
        }
    }
    return true;
}

static void read_layer(Fields *fields) {
    MapFile *map = fields->map;
    PUSH(fields->arena, map->layers,
         (Layer){.where = fields_where(fields), .kind = KIND_IMPASSABLE});
    Layer *layer = open_layer(fields);
    memcpy(layer->key_property, KEY_FIELDS, sizeof layer->key_property);
    map->layers.count -= !read_fields(fields, layer);
}

void section_layers(Fields *fields) {
    MapFile *map = fields->map;
    Where where = fields_where(fields);
    uint32_t failures = fields->diags->failures;
    fields_list(fields, "a list of layers in [ ]", read_layer);
    if (map->layers.count > MAX_LAYERS) {
        diag_error(fields->diags, DIAG_TOO_MANY_LAYERS, where,
                   "there are %u layers, and the limit is %d", map->layers.count, MAX_LAYERS);
        diag_hint(fields->diags, "join some of the files into one");
    }
    bool paints = false;
    FOR_EACH (layer, map->layers) {
        if (!paints && layer->type == LAYER_ABOVE) {
            diag_warning(fields->diags, DIAG_EMPTY_LAYER, layer->where,
                         "\"above\" acts on the layers before it, and none of them paints land");
            diag_hint(fields->diags, "move it to the end of the list");
        }
        paints = paints || layer_paints(layer);
    }
    if (!paints && fields->diags->failures == failures) {
        diag_error(fields->diags, DIAG_NO_LAYERS, where, "no layer paints anything");
        diag_hint(fields->diags, "add an \"image\", a \"geojson\" or a \"locations\" layer");
    }
}
