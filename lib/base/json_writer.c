#include "base/json_writer.h"

static void add_line_break(JsonWriter *json) {
    if (json->line_break) {
        text_add(json->text, json->line_break);
        json->line_break = NULL;
    }
}

Text *json_begin_value(JsonWriter *json, const char *name) {
    if (json->needs_comma) {
        text_add_slice(json->text, (Slice){", ", json->spaced && !json->line_break ? 2 : 1});
    }
    json->needs_comma = true;
    add_line_break(json);
    if (name) {
        text_add_char(json->text, '"');
        text_add(json->text, name);
        text_add_slice(json->text, (Slice){"\": ", json->spaced ? 3 : 2});
    }
    return json->text;
}

static void open_bracket(JsonWriter *json, const char *name, char bracket) {
    json_begin_value(json, name);
    text_add_char(json->text, bracket);
    json->needs_comma = false;
}

static void close_bracket(JsonWriter *json, char bracket) {
    add_line_break(json);
    text_add_char(json->text, bracket);
    json->needs_comma = true;
}

void json_open_object(JsonWriter *json, const char *name) {
    open_bracket(json, name, '{');
}

void json_close_object(JsonWriter *json) {
    close_bracket(json, '}');
}

void json_open_array(JsonWriter *json, const char *name) {
    open_bracket(json, name, '[');
}

void json_close_array(JsonWriter *json) {
    close_bracket(json, ']');
}

void json_put_string(JsonWriter *json, const char *name, const char *string) {
    json_begin_value(json, name);
    text_add_json(json->text, string);
}

void json_put_int(JsonWriter *json, const char *name, int64_t number) {
    json_begin_value(json, name);
    text_add_int(json->text, number);
}

void json_put_bool(JsonWriter *json, const char *name, bool value) {
    json_put_raw(json, name, slice_of(value ? "true" : "false"));
}

void json_put_color(JsonWriter *json, const char *name, uint32_t rgb) {
    json_begin_value(json, name);
    text_add_char(json->text, '"');
    text_add_color(json->text, rgb);
    text_add_char(json->text, '"');
}

void json_put_point(JsonWriter *json, const char *name, Point point) {
    json_open_array(json, name);
    json_put_int(json, NULL, point.x);
    json_put_int(json, NULL, point.y);
    json_close_array(json);
}

void json_put_raw(JsonWriter *json, const char *name, Slice value) {
    json_begin_value(json, name);
    text_add_slice(json->text, value);
}
