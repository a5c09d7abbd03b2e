#include "output/data_values.h"

#include "base/table.h"
#include "model/levels.h"

static void add_decimal(Text *text, int64_t number, int decimals) {
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    text_add(text, number < 0 ? "-" : "");
    text_add_int(text, (int64_t)(size / unit));
    text_add_char(text, '.');
    char *digits = text_extend(text, (size_t)decimals);
    for (int i = decimals; i-- > 0; size /= 10) {
        digits[i] = (char)('0' + size % 10);
    }
}

void data_add_literal(Text *text, const DataColumn *column, int64_t number) {
    if (column->type == DATA_BOOLEAN) {
        text_add(text, number ? "true" : "false");
    } else if (column->type == DATA_DECIMAL && column->decimals > 0) {
        add_decimal(text, number, column->decimals);
    } else {
        text_add_int(text, number);
    }
}

void data_put_value(JsonWriter *json, const char *name, const DataColumn *column, DataValue value) {
    json_put_string(json, NULL, name);
    json_as_name(json);
    if (!value.is_set || column->type == DATA_TEXT) {
        json_put_string(json, NULL, value.is_set ? value.text : NULL);
    } else {
        data_add_literal(json_begin_value(json, NULL), column, value.number);
    }
}

void data_put_object(JsonWriter *json, DataColumns columns, uint32_t place) {
    if (!columns.count) {
        return;
    }
    json_open_object(json, "data");
    FOR_EACH (column, columns) {
        if (column->values[place].is_set) {
            data_put_value(json, column->name, column, column->values[place]);
        }
    }
    json_close_object(json);
}

static bool is_own_field(const char *name) {
    static const char *const FIELDS[] = {"key",       "id",      "name",    "kind",   "parent",
                                         "color",     "x",       "y",       "pixels", "terrain",
                                         "elevation", "coastal", "label_x", "label_y"};
    return slice_index(slice_of(name), FIELDS, COUNT_OF(FIELDS)) < COUNT_OF(FIELDS) ||
           level_from_name(slice_of(name)) < LEVEL_COUNT;
}

Strings data_flat_names(Arena *arena, DataColumns columns) {
    Table taken = {.arena = arena};
    Strings names = {0};
    FOR_EACH (column, columns) {
        table_claim(&taken, slice_of(column->name));
    }
    FOR_EACH (column, columns) {
        const char *name = column->name;
        for (bool clashes = is_own_field(name); clashes;) {
            name = string_format(arena, "data_%s", name);
            clashes = !table_claim(&taken, slice_of(name));
        }
        PUSH(arena, names, name);
    }
    return names;
}
