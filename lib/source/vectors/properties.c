#include "source/vectors/properties.h"

#include "source/tables/number.h"
#include "source/text/names.h"

enum { MAX_LISTED_PROPERTIES = 30 };

Properties properties_begin(Arena *scratch, const char *path, Where wanted_by) {
    return (Properties){path, wanted_by, .faults = {.arena = scratch},
                        .seen_index = {.arena = scratch}};
}

void properties_note(Properties *properties, const Feature *feature) {
    Arena *scratch = properties->seen_index.arena;
    for (uint32_t i = 0; i < feature->property_count; i++) {
        Slice name = feature->properties[i].name;
        if (table_claim(&properties->seen_index, name)) {
            PUSH(scratch, properties->seen, slice_copy(scratch, name));
        }
    }
}

const Property *feature_property(const Feature *feature, const char *wanted) {
    for (uint32_t i = 0; wanted && i < feature->property_count; i++) {
        if (slice_is(feature->properties[i].name, wanted)) {
            return &feature->properties[i];
        }
    }
    return NULL;
}

Slice properties_text(Properties *properties, const Feature *feature, const char *wanted) {
    const Property *property = feature_property(feature, wanted);
    if (property && (property->type == JSON_BOOL || property->type >= JSON_ARRAY)) {
        diag_error(&properties->faults, DIAG_BAD_PROPERTY, feature->where,
                   "this feature's \"%s\" is neither text nor a number", wanted);
        diag_hint(&properties->faults, "fix it, or name another property in the map file");
        return slice_of("");
    }
    return property ? property->text : slice_of("");
}

bool properties_number(Properties *properties, const Feature *feature, const char *wanted,
                       double *number) {
    Slice text = name_trim(properties_text(properties, feature, wanted));
    return number_read(text, NUMBER_PLAIN, wanted, feature->where, number, &properties->faults);
}

void properties_require(const Properties *properties, const char *wanted, Diagnostics *diags) {
    if (!wanted || table_get(&properties->seen_index, slice_of(wanted)) != NONE) {
        return;
    }
    diag_error(diags, DIAG_UNKNOWN_PROPERTY, properties->wanted_by,
               "no feature of %s has the property \"%s\"", properties->path, wanted);
    Strings seen = properties->seen;
    const char *nearest = string_nearest(wanted, seen.items, seen.count);
    if (nearest) {
        diag_hint(diags, "did you mean \"%s\"?", nearest);
        return;
    }
    Text list = {.arena = properties->seen_index.arena};
    for (uint32_t i = 0; i < MIN(seen.count, MAX_LISTED_PROPERTIES); i++) {
        text_addf(&list, "%s%s", i ? ", " : "its properties are ", seen.items[i]);
    }
    diag_hint(diags, "%s%s", list.size ? list.bytes : "it has no properties: remove the field",
              seen.count > MAX_LISTED_PROPERTIES ? ", ..." : "");
}
