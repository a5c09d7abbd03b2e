#include "output/data_values.h"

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
    // The writer escapes only values, so the name is written as one.
    json_put_string(json, NULL, name);
    text_add(json->text, json->spaced ? ": " : ":");
    json->needs_comma = false;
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
