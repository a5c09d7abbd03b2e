#include "source/vectors/feature_names.h"

#include "source/text/names.h"

FeatureNames feature_names_begin(Arena *arena, Arena *scratch, const Layer *layer) {
    return (FeatureNames){arena, layer, properties_begin(scratch, layer->path, layer->where)};
}

static bool is_default_key(const Layer *layer, size_t level) {
    return string_equal(layer->key_property[level], KEY_FIELDS[level]);
}

static const char *key_of(FeatureNames *names, const Feature *feature, size_t level) {
    const Layer *layer = names->layer;
    const char *property = layer->key_property[level];
    // A property that happens to be called "key" may be where the names come from.
    if (is_default_key(layer, level) && string_equal(property, layer->name_property[level])) {
        return NULL;
    }
    Slice text = properties_text(&names->properties, feature, property);
    uint32_t failures = names->properties.faults.failures;
    const char *key =
        name_as_key(names->arena, text, property, feature->where, &names->properties.faults);
    if (names->properties.faults.failures != failures && is_default_key(layer, level)) {
        diag_hint(&names->properties.faults,
                  "a key has only a-z, 0-9 and _; if the property means something else, add "
                  "\"%s\": null to the layer",
                  property);
    }
    return key;
}

SourceRow feature_names_row(FeatureNames *names, const Feature *feature) {
    properties_note(&names->properties, feature);
    SourceRow row = {.kind = names->layer->kind, .where = feature->where};
    for (size_t level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        Slice name =
            properties_text(&names->properties, feature, names->layer->name_property[level]);
        row.name[level] = name_clean(names->arena, name);
        row.key[level] = key_of(names, feature, level);
    }
    return row;
}

void feature_names_report(const FeatureNames *names, bool complete, Diagnostics *diags) {
    const Layer *layer = names->layer;
    diag_append_capped(&names->properties.faults, layer->path, "faults", diags);
    for (size_t level = LEVEL_AREA; complete && level < LEVEL_COUNT; level++) {
        properties_require(&names->properties, layer->name_property[level], diags);
        if (!is_default_key(layer, level)) {
            properties_require(&names->properties, layer->key_property[level], diags);
        }
    }
}
