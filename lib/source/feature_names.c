#include "source/feature_names.h"

#include "base/geometry.h"
#include "source/names.h"

enum { MAX_LISTED_PROPERTIES = 30 };

FeatureNames feature_names_begin(Arena *arena, Arena *scratch, const Layer *layer) {
    return (FeatureNames){.arena = arena,
                          .layer = layer,
                          .faults = {.arena = scratch},
                          .seen_index = {.arena = scratch}};
}

// Empty if the feature lacks it.
static Slice text_of(FeatureNames *names, const Feature *feature, const char *wanted) {
    for (uint32_t i = 0; wanted && i < feature->property_count; i++) {
        const Property *property = &feature->properties[i];
        if (!slice_is(property->name, wanted)) {
            continue;
        }
        if (property->type == JSON_BOOL || property->type >= JSON_ARRAY) {
            diag_error(&names->faults, "bad-property", feature->where,
                       "this feature's \"%s\" is neither text nor a number", wanted);
            diag_hint(&names->faults, "mend it, or name another property in the layer");
        }
        return property->text;
    }
    return slice_of("");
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
    Slice text = text_of(names, feature, property);
    uint32_t failures = names->faults.failures;
    const char *key = name_as_key(names->arena, text, property, feature->where, &names->faults);
    if (names->faults.failures != failures && is_default_key(layer, level)) {
        diag_hint(&names->faults,
                  "a key has only a-z, 0-9 and _; if the property means something else, add "
                  "\"%s\": null to the layer",
                  property);
    }
    return key;
}

SourceRow feature_names_row(FeatureNames *names, const Feature *feature) {
    Arena *scratch = names->seen_index.arena;
    for (uint32_t i = 0; i < feature->property_count; i++) {
        Slice name = feature->properties[i].name;
        if (table_add(&names->seen_index, name, names->seen.count) == names->seen.count) {
            PUSH(scratch, names->seen, slice_copy(scratch, name));
        }
    }
    SourceRow row = {.kind = names->layer->kind, .where = feature->where};
    for (size_t level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        Slice name = text_of(names, feature, names->layer->name_property[level]);
        row.name[level] = name_clean(names->arena, name);
        row.key[level] = key_of(names, feature, level);
    }
    return row;
}

static void check_property(const FeatureNames *names, const char *wanted, Diagnostics *diags) {
    if (!wanted || table_get(&names->seen_index, slice_of(wanted)) != NONE) {
        return;
    }
    diag_error(diags, "unknown-property", names->layer->where,
               "no feature of %s has the property \"%s\"", names->layer->path, wanted);
    const char *nearest = string_nearest(wanted, names->seen.items, names->seen.count);
    if (nearest) {
        diag_hint(diags, "did you mean \"%s\"?", nearest);
        return;
    }
    Text list = {.arena = names->seen_index.arena};
    for (uint32_t i = 0; i < MIN(names->seen.count, MAX_LISTED_PROPERTIES); i++) {
        text_addf(&list, "%s%s", i ? ", " : "its properties are ", names->seen.items[i]);
    }
    diag_hint(diags, "%s%s", list.size ? list.bytes : "it has no properties: remove the field",
              names->seen.count > MAX_LISTED_PROPERTIES ? ", ..." : "");
}

void feature_names_report(const FeatureNames *names, bool complete, Diagnostics *diags) {
    const Layer *layer = names->layer;
    geojson_report(&names->faults, layer->path, diags);
    for (size_t level = LEVEL_AREA; complete && level < LEVEL_COUNT; level++) {
        check_property(names, layer->name_property[level], diags);
        if (!is_default_key(layer, level)) {
            check_property(names, layer->key_property[level], diags);
        }
    }
}
