#include "base/json_writer.h"

void json_break_line(JsonWriter *json) {
    text_add_char(json->text, '\n');
    memset(text_extend(json->text, json->indent), ' ', json->indent);
    json->breaks = false;
}

static void close_bracket(JsonWriter *json, char bracket) {
    if (json->breaks) {
        json_break_line(json);
    }
    text_add_char(json->text, bracket);
    json->needs_comma = true;
}

void json_close_object(JsonWriter *json) {
    close_bracket(json, '}');
}

void json_close_array(JsonWriter *json) {
    close_bracket(json, ']');
}

static void add_escaped(Text *text, Slice rest) {
    text_add_char(text, '"');
    while (rest.size) {
        uint32_t code = utf8_next(&rest);
        if (code < ' ') {
            text_addf(text, "\\u%04x", code);
        } else {
            text_add(text, code == '"' || code == '\\' ? "\\" : "");
            text_add_utf8(text, code);
        }
    }
    text_add_char(text, '"');
}

void json_add_string(Text *text, const char *string) {
    const char *end = string;
    while (end && (signed char)*end >= ' ' && *end != '"' && *end != '\\') {
        end++;
    }
    if (!string) {
        text_add(text, "null");
    } else if (*end) {
        add_escaped(text, slice_of(string));
    } else {
        json_add_quoted(text, (Slice){string, (size_t)(end - string)});
    }
}

void json_add_point(Text *text, Point point, bool spaced) {
    text_add_char(text, '[');
    text_add_int(text, point.x);
    json_add_sign(text, ',', spaced);
    text_add_int(text, point.y);
    text_add_char(text, ']');
}

void json_put_index(JsonWriter *json, const char *name, uint32_t index) {
    json_put_int(json, name, index == NONE ? -1 : (int64_t)index);
}

void json_put_strings(JsonWriter *json, const char *name, Strings strings) {
    json_open_array(json, name);
    FOR_VALUES (string, strings) {
        json_put_string(json, NULL, string);
    }
    json_close_array(json);
}

void json_put_bool(JsonWriter *json, const char *name, bool value) {
    text_add(json_begin_value(json, name), value ? "true" : "false");
}

void json_put_color(JsonWriter *json, const char *name, uint32_t rgb) {
    char color[] = "#rrggbb";
    for (int digit = 6; digit > 0; digit--, rgb >>= 4) {
        color[digit] = "0123456789abcdef"[rgb & 0xf];
    }
    json_put_word(json, name, color);
}

void json_put_raw(JsonWriter *json, const char *name, Slice value) {
    text_add_slice(json_begin_value(json, name), value);
}
