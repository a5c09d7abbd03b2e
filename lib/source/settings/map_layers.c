#include "source/settings/map_layers.h"

#include "base/limits.h"
#include "source/text/names.h"

// The first five say what type a layer is, in the order of LayerType.
typedef enum {
    FIELD_IMAGE,
    FIELD_GEOJSON,
    FIELD_MASK,
    FIELD_BORDERS,
    FIELD_LOCATIONS,
    FIELD_DEFINITIONS,
    FIELD_LEGEND,
    FIELD_SNAP,
    FIELD_TRANSPARENT,
    FIELD_KIND,
    FIELD_AREA, // and the levels above it
    FIELD_KEY = FIELD_AREA + LEVEL_COUNT - LEVEL_AREA,
    FIELD_COUNT = FIELD_KEY + LEVEL_COUNT - LEVEL_AREA,
} LayerField;

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "image",       "geojson",          "mask",          "borders",     "locations",
    "definitions", "legend",           "snap",          "transparent", "kind",
    "area",        "region",           "subcontinent",  "continent",   "key",
    "region_key",  "subcontinent_key", "continent_key",
};

static bool belongs_to(LayerType type, size_t field) {
    switch (type) {
    case LAYER_IMAGE:
        return field == FIELD_IMAGE || field == FIELD_LEGEND || field == FIELD_SNAP ||
               field == FIELD_TRANSPARENT;
    case LAYER_GEOJSON:
        return field == FIELD_GEOJSON || field >= FIELD_KIND;
    case LAYER_MASK:
        return field == FIELD_MASK || field == FIELD_KIND;
    case LAYER_BORDERS:
        return field == FIELD_BORDERS;
    default:
        return field == FIELD_LOCATIONS || field == FIELD_DEFINITIONS || field == FIELD_SNAP ||
               field == FIELD_TRANSPARENT;
    }
}

static void read_field(Fields *fields, const FieldSet *set, Layer *layer) {
    if (set->field <= FIELD_LOCATIONS) {
        layer->path = fields_path(fields);
    } else if (set->field == FIELD_LEGEND || set->field == FIELD_DEFINITIONS) {
        layer->legend = fields_path(fields);
    } else if (set->field == FIELD_SNAP) {
        fields_bool(fields, &layer->snap);
    } else if (set->field == FIELD_TRANSPARENT) {
        fields_bool(fields, &layer->transparent);
    } else if (set->field == FIELD_KIND) {
        const char *word = fields_text(fields, "a kind in quotes");
        layer->kind = word ? name_as_kind(fields->arena, slice_of(word), set->where, fields->diags)
                           : KIND_COUNT;
    } else if (set->field < FIELD_KEY) {
        layer->name_property[LEVEL_AREA + set->field - FIELD_AREA] = fields_property(fields);
    } else {
        layer->key_property[LEVEL_AREA + set->field - FIELD_KEY] = fields_property(fields);
    }
}

static void check_fields(Fields *fields, const FieldSet *set, const Layer *layer) {
    Diagnostics *diags = fields->diags;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        if (set->lines[field] && !belongs_to(layer->type, field)) {
            diag_error(diags, "misplaced-field", (Where){fields->path, set->lines[field], 0},
                       "\"%s\" does not go with \"%s\"", FIELD_NAMES[field],
                       FIELD_NAMES[layer->type]);
            diag_hint(diags, field <= FIELD_LOCATIONS ? "give each file a layer of its own"
                                                      : "remove it from this layer");
        }
    }
    if (layer->type == LAYER_IMAGE && !set->lines[FIELD_LEGEND]) {
        diag_error(diags, "missing-field", layer->where, "an image layer needs a \"legend\"");
        diag_hint(diags, "name a CSV file with the columns color and kind");
    } else if (layer->type == LAYER_GEOJSON && !set->lines[FIELD_KIND]) {
        diag_error(diags, "missing-field", layer->where, "a GeoJSON layer needs a \"kind\"");
        diag_hint(diags, "add \"kind\": \"land\", or impassable, sea or lake");
    } else if (layer->type == LAYER_LOCATIONS && layer->snap && !set->lines[FIELD_DEFINITIONS]) {
        diag_error(diags, "missing-field", layer->where, "\"snap\" needs \"definitions\"");
        diag_hint(diags, "list the colors that are meant: without that, each one is a location");
    } else if (layer->type == LAYER_MASK && layer->kind != KIND_IMPASSABLE &&
               layer->kind != KIND_COUNT) {
        diag_error(diags, "bad-kind", (Where){fields->path, set->lines[FIELD_KIND], 0},
                   "a mask can only make land impassable");
        diag_hint(diags, "paint %s with an image layer", KIND_NAMES[layer->kind]);
    }
}

static void read_layer(Fields *fields, MapFile *map) {
    Layer layer = {.where = fields_where(fields), .kind = KIND_IMPASSABLE};
    memcpy(layer.key_property, KEY_FIELDS, sizeof layer.key_property);
    fields->name = NULL;
    if (!fields_enter(fields, JSON_OBJECT, "a layer in { }")) {
        return;
    }
    FieldSet set = {.known = FIELD_NAMES, .known_count = FIELD_COUNT};
    while (fields_next(fields, &set)) {
        read_field(fields, &set, &layer);
    }
    size_t type = 0;
    while (type <= FIELD_LOCATIONS && !set.lines[type]) {
        type++;
    }
    if (type > FIELD_LOCATIONS) {
        diag_error(fields->diags, "missing-field", layer.where, "this layer names no file");
        diag_hint(fields->diags,
                  "give it \"image\", \"geojson\", \"mask\", \"borders\" or \"locations\"");
    } else {
        layer.type = (LayerType)type;
        check_fields(fields, &set, &layer);
        PUSH(fields->arena, map->layers, layer);
    }
}

void map_layers_read(Fields *fields, MapFile *map) {
    Where where = fields_where(fields);
    uint32_t failures = fields->diags->failures;
    if (!fields_enter(fields, JSON_ARRAY, "a list of layers in [ ]")) {
        return;
    }
    while (json_next_item(&fields->json)) {
        read_layer(fields, map);
    }
    if (map->layers.count > MAX_LAYERS) {
        diag_error(fields->diags, "too-many-layers", where,
                   "there are %u layers, and the limit is %d", map->layers.count, MAX_LAYERS);
        diag_hint(fields->diags, "join some of the files into one");
    }
    bool paints = false;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        paints = paints || layer_paints(&map->layers.items[i]);
    }
    if (!paints && fields->diags->failures == failures) {
        diag_error(fields->diags, "no-layers", where, "no layer paints anything");
        diag_hint(fields->diags, "add an \"image\", a \"geojson\" or a \"locations\" layer");
    }
}
