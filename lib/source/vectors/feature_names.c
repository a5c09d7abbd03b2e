#include "source/vectors/feature_names.h"

#include "source/text/names.h"
#include "source/vectors/channels.h"

FeatureNames feature_names_begin(Arena *arena, Arena *scratch, const Layer *layer) {
    return (FeatureNames){arena, layer, .kinds = value_tally_begin(scratch, &layer->kinds)};
}

static bool is_default_key(const Layer *layer, size_t level) {
    static const char *const LOWEST[LEVEL_AREA] = {"location_key", "province_key"};
    return string_equal(layer->key_property[level],
                        level < LEVEL_AREA ? LOWEST[level] : KEY_FIELDS[level]);
}

// That of which a feature is one place.
static Level own_level(const Layer *layer) {
    return layer_names(layer, LEVEL_LOCATION)   ? LEVEL_LOCATION
           : layer_names(layer, LEVEL_PROVINCE) ? LEVEL_PROVINCE
                                                : LEVEL_AREA;
}

static const char *key_of(FeatureNames *names, const Feature *feature, size_t level) {
    const Layer *layer = names->layer;
    const char *property = layer->key_property[level];
    // A property that happens to be called "key" may be where the names come from.
    if (is_default_key(layer, level) &&
        (string_equal(property, layer->name_property[level]) ||
         string_equal(property, layer->name_property[own_level(layer)]))) {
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

static Kind kind_of(FeatureNames *names, const Feature *feature) {
    if (!names->layer->kinds.property) {
        return names->layer->kind;
    }
    const ListedValue *value = value_tally_add(&names->kinds, feature);
    if (!value) {
        names->first_unlisted = names->unlisted++ ? names->first_unlisted : feature->where;
    }
    return value ? value->kind : KIND_LAND;
}

SourceRow feature_names_row(FeatureNames *names, const Feature *feature) {
    const Layer *layer = names->layer;
    Level own = own_level(layer);
    SourceRow row = {.kind = kind_of(names, feature),
                     .where = feature->where,
                     .is_location = own == LEVEL_LOCATION,
                     .is_feature = true,
                     .is_line = feature->shape.count == 0 && feature->lines.count,
                     .dissolves = layer->dissolve};
    for (size_t level = own; level < LEVEL_COUNT; level++) {
        Slice name = properties_text(&names->properties, feature, layer->name_property[level]);
        row.name[level] = name_clean(names->arena, name);
        row.key[level] = key_of(names, feature, level);
    }
    // With no areas named, a plain "key" can only mean the feature itself.
    if (own < LEVEL_AREA && !layer->name_property[LEVEL_AREA]) {
        row.key[own] = row.key[own] ? row.key[own] : row.key[LEVEL_AREA];
        row.key[LEVEL_AREA] = NULL;
    }
    row.dissolves |= row_is_channel(&row);
    return row;
}

static void report_unlisted(const FeatureNames *names, Diagnostics *diags) {
    const char *property = names->layer->kinds.property;
    uint32_t failures = diags->failures;
    properties_require(&names->properties, property, diags);
    if (names->unlisted && diags->failures == failures) {
        diag_error(diags, DIAG_UNLISTED_VALUE, names->first_unlisted,
                   "%u feature%s no kind, the first here: the layer lists none for the \"%s\" %s",
                   names->unlisted, names->unlisted == 1 ? " has" : "s have", property,
                   value_tally_text(&names->kinds, true));
        diag_hint(diags, "give each a kind under \"values\" (%s), or leave them out with \"where\"",
                  where_from(diags->arena, names->first_unlisted, names->layer->kinds.where));
    }
}

void feature_names_report(const FeatureNames *names, bool complete, Diagnostics *diags) {
    const Layer *layer = names->layer;
    diag_append_capped(&names->properties.faults, layer->path, "faults", diags);
    if (!complete) {
        return;
    }
    report_unlisted(names, diags);
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        properties_require(&names->properties, layer->name_property[level], diags);
        if (!is_default_key(layer, level)) {
            properties_require(&names->properties, layer->key_property[level], diags);
        }
    }
}
