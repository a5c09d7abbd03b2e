#include "base/json_writer.h"

static void add_line_break(JsonWriter *json) {
    if (json->breaks) {
        text_add_char(json->text, '\n');
        memset(text_extend(json->text, json->indent), ' ', json->indent);
        json->breaks = false;
    }
}

static inline void add_sign(Text *text, char sign, bool spaced) {
    char *room = text_extend(text, spaced ? 2 : 1);
    room[spaced] = ' ';
    room[0] = sign;
}

static inline void add_quoted(Text *text, const char *bytes, size_t size) {
    char *room = text_extend(text, size + 2);
    room[0] = room[size + 1] = '"';
    memcpy(room + 1, bytes, size);
}

Text *json_begin_value(JsonWriter *json, const char *name) {
    if (json->needs_comma) {
        add_sign(json->text, ',', json->spaced && !json->breaks);
    }
    json->needs_comma = true;
    add_line_break(json);
    if (name) {
        add_quoted(json->text, name, strlen(name));
        add_sign(json->text, ':', json->spaced);
    }
    return json->text;
}

static void open_bracket(JsonWriter *json, const char *name, char bracket) {
    text_add_char(json_begin_value(json, name), bracket);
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

void json_put_string(JsonWriter *json, const char *name, const char *string) {
    Text *text = json_begin_value(json, name);
    const char *end = string;
    while (end && (signed char)*end >= ' ' && *end != '"' && *end != '\\') {
        end++;
    }
    if (!string) {
        text_add(text, "null");
    } else if (*end) {
        add_escaped(text, slice_of(string));
    } else {
        add_quoted(text, string, (size_t)(end - string));
    }
}

void json_put_word(JsonWriter *json, const char *name, const char *word) {
    add_quoted(json_begin_value(json, name), word, strlen(word));
}

void json_put_int(JsonWriter *json, const char *name, int64_t number) {
    text_add_int(json_begin_value(json, name), number);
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

void json_put_point(JsonWriter *json, const char *name, Point point) {
    json_open_array(json, name);
    json_put_int(json, NULL, point.x);
    json_put_int(json, NULL, point.y);
    json_close_array(json);
}

void json_put_raw(JsonWriter *json, const char *name, Slice value) {
    text_add_slice(json_begin_value(json, name), value);
}
