// Writes JSON a value at a time, building no tree. docs/speed.md tells why files do not use cJSON.
//
// `name` is the field's name in an object, and NULL anywhere else. It is written as it stands, so
// it must be a word of ours or a key, never a user's text.
#pragma once

#include "base/geometry.h"
#include "base/text.h"

// Start one as `(JsonWriter){.text = text}`.
typedef struct {
    Text *text;
    bool spaced;      // puts a space after each comma and colon
    bool needs_comma; // the open object or array has a member
    bool breaks;      // these two are json_line()'s
    size_t indent;
} JsonWriter;

// Puts the next member or closing bracket on a new line. Returns `json`, to be passed on to it.
static inline JsonWriter *json_line(JsonWriter *json, size_t indent) {
    json->breaks = true;
    json->indent = indent;
    return json;
}

// The commonest calls are inline, so that the C compiler knows the lengths of the names.

// For json_begin_value(): the line break that json_line() asked for.
void json_break_line(JsonWriter *json);

static inline void json_add_sign(Text *text, char sign, bool spaced) {
    char *room = text_extend(text, spaced ? 2 : 1);
    room[spaced] = ' ';
    room[0] = sign;
}

static inline void json_add_quoted(Text *text, Slice word) {
    char *room = text_extend(text, word.size + 2);
    room[0] = room[word.size + 1] = '"';
    memcpy(room + 1, word.bytes, word.size);
}

// For a value of another form: the caller adds it to the text that this returns.
__attribute__((always_inline)) static inline Text *json_begin_value(JsonWriter *json,
                                                                    const char *name) {
    Text *text = json->text;
    if (json->needs_comma) {
        json_add_sign(text, ',', json->spaced && !json->breaks);
    }
    json->needs_comma = true;
    if (json->breaks) {
        json_break_line(json);
    }
    if (name) {
        json_add_quoted(text, slice_of(name));
        json_add_sign(text, ':', json->spaced);
    }
    return text;
}

static inline void json_open_object(JsonWriter *json, const char *name) {
    text_add_char(json_begin_value(json, name), '{');
    json->needs_comma = false;
}

static inline void json_open_array(JsonWriter *json, const char *name) {
    text_add_char(json_begin_value(json, name), '[');
    json->needs_comma = false;
}

// Makes the string that was just put the name of the next value. So a name can be any text.
static inline JsonWriter *json_as_name(JsonWriter *json) {
    json_add_sign(json->text, ':', json->spaced);
    json->needs_comma = false;
    return json;
}

void json_close_object(JsonWriter *json);
void json_close_array(JsonWriter *json);

// The values of json_put_string() and json_put_point().
void json_add_string(Text *text, const char *string);
void json_add_point(Text *text, Point point, bool spaced);

// NULL is written as null. A byte that is not UTF-8 becomes U+FFFD.
static inline void json_put_string(JsonWriter *json, const char *name, const char *string) {
    json_add_string(json_begin_value(json, name), string);
}

// Quicker, for what has nothing to escape: a word of ours, or a key.
static inline void json_put_word(JsonWriter *json, const char *name, const char *word) {
    json_add_quoted(json_begin_value(json, name), slice_of(word));
}

static inline void json_put_int(JsonWriter *json, const char *name, int64_t number) {
    text_add_int(json_begin_value(json, name), number);
}

// [x, y]
static inline void json_put_point(JsonWriter *json, const char *name, Point point) {
    json_add_point(json_begin_value(json, name), point, json->spaced);
}

void json_put_index(JsonWriter *json, const char *name, uint32_t index); // NONE as -1
void json_put_strings(JsonWriter *json, const char *name, Strings strings);
void json_put_bool(JsonWriter *json, const char *name, bool value);
void json_put_color(JsonWriter *json, const char *name, uint32_t rgb); // "#rrggbb"

// A value that is JSON already, such as a number with decimals.
void json_put_raw(JsonWriter *json, const char *name, Slice value);
