#include "source/settings/feature_fields.h"

#include "base/table.h"
#include "source/text/names.h"

static void read_value(Fields *fields, ValueList *list) {
    JsonReader *json = &fields->json;
    ListedValue value = {json_peek(json), .where = fields_where(fields)};
    if (value.type >= JSON_ARRAY) {
        fields_text(fields, "text, numbers, true, false or null");
        return;
    }
    value.text = slice_of(
        slice_copy(fields->arena, value.type == JSON_STRING ? json_string(json) : json_skip(json)));
    PUSH(fields->arena, list->values, value);
}

static void read_values(Fields *fields, ValueList *list) {
    JsonReader *json = &fields->json;
    if (json_peek(json) != JSON_ARRAY) {
        read_value(fields, list);
        return;
    }
    bool is_empty = true;
    for (json_enter_array(json); json_next_item(json); is_empty = false) {
        read_value(fields, list);
    }
    if (is_empty) {
        diag_error(fields->diags, DIAG_BAD_VALUE, list->where,
                   "the list for \"%s\" is empty, so no feature could match", list->property);
        diag_hint(fields->diags, "list the values to keep, or remove it");
    }
}

static void refuse_repeat(Fields *fields, Table *given, const char *name, const char *hint) {
    if (!table_claim(given, slice_of(name))) {
        diag_error(fields->diags, DIAG_REPEATED_FIELD, fields_where(fields),
                   "\"%s\" was already given here", name);
        diag_hint(fields->diags, "%s", hint);
    }
}

FeatureFilter feature_filter_read(Fields *fields) {
    FeatureFilter filter = {0};
    Table given = {.arena = fields->arena};
    bool entered =
        fields_enter(fields, JSON_OBJECT, "properties and their values, as in {\"type\": \"bay\"}");
    for (Slice name; entered && json_next_field(&fields->json, &name);) {
        ValueList list = {slice_copy(fields->arena, name), .where = fields_where(fields)};
        refuse_repeat(fields, &given, list.property, "put its values in one list: [A, B]");
        read_values(fields, &list);
        PUSH(fields->arena, filter, list);
    }
    return filter;
}

static void read_kinds(Fields *fields, ValueList *list) {
    Table given = {.arena = fields->arena};
    bool entered =
        fields_enter(fields, JSON_OBJECT, "a kind for each value, as in {\"bay\": \"sea\"}");
    for (Slice name; entered && json_next_field(&fields->json, &name);) {
        const char *text = fields->name = slice_copy(fields->arena, name);
        Where where = fields_where(fields);
        refuse_repeat(fields, &given, text, "keep one of the two");
        const char *word = fields_text(fields, "a kind in quotes");
        if (word) {
            Kind kind = name_as_kind(fields->arena, slice_of(word), where, fields->diags);
            PUSH(fields->arena, list->values,
                 (ListedValue){JSON_STRING, slice_of(text), kind, where});
        }
    }
}

// A FieldReader has nowhere to put them, so they are read in a second pass.
static void skip_values(Fields *fields) {
    json_skip(&fields->json);
}

ValueList feature_kinds_read(Fields *fields) {
    enum { PROPERTY, VALUES };
    ValueList kinds = {.where = fields_where(fields)};
    Field list[] = {{"property", .text = &kinds.property, .wanted = "the name of a property"},
                    {"values", .read = skip_values},
                    {0}};
    Fields again = *fields;
    fields_object(fields, "a \"property\" and its \"values\" in { }", list);
    fields_need(fields, list[PROPERTY], "\"kind\"", kinds.where);
    again.name = list[VALUES].name;
    json_enter_object(&again.json);
    for (Slice name; json_next_field(&again.json, &name);) {
        if (slice_is(name, list[VALUES].name)) {
            read_kinds(&again, &kinds);
            return kinds;
        }
        json_skip(&again.json);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        PUSH(fields->arena, kinds.values,
             (ListedValue){JSON_STRING, slice_of(KIND_NAMES[kind]), kind, kinds.where});
    }
    PUSH(fields->arena, kinds.values,
         (ListedValue){JSON_STRING, slice_of("ocean"), KIND_SEA, kinds.where});
    kinds.ignores_case = true;
    return kinds;
}
