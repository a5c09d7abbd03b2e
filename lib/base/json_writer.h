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

void json_open_object(JsonWriter *json, const char *name);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *name);
void json_close_array(JsonWriter *json);

// NULL is written as null. A byte that is not UTF-8 becomes U+FFFD.
void json_put_string(JsonWriter *json, const char *name, const char *string);

// Quicker, for what has nothing to escape: a word of ours, or a key.
void json_put_word(JsonWriter *json, const char *name, const char *word);

void json_put_int(JsonWriter *json, const char *name, int64_t number);
void json_put_index(JsonWriter *json, const char *name, uint32_t index); // NONE as -1
void json_put_strings(JsonWriter *json, const char *name, Strings strings);
void json_put_bool(JsonWriter *json, const char *name, bool value);
void json_put_color(JsonWriter *json, const char *name, uint32_t rgb); // "#rrggbb"
void json_put_point(JsonWriter *json, const char *name, Point point);  // [x, y]

// For a value of another form: the caller adds it to the text that this returns.
Text *json_begin_value(JsonWriter *json, const char *name);

// A value that is JSON already, such as a number with decimals.
void json_put_raw(JsonWriter *json, const char *name, Slice value);
