// Reads JSON a value at a time, building no tree, and knows the line of everything.
//
// The first fault sticks: from then on every call returns zero or false, so loops end by
// themselves and the caller checks `fault` once. A reader is a plain value: copy it to come back.
#pragma once

#include "base/text.h"

enum { JSON_MAX_DEPTH = 128 };

typedef enum {
    JSON_INVALID,
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonType;

typedef struct {
    Arena *arena; // for strings with escapes
    const char *at, *end, *line_start;
    uint32_t line; // from 1
    uint32_t depth;
    bool just_entered;
    const char *fault; // NULL while all is well; `line` and json_column() then stay at the fault
} JsonReader;

JsonReader json_reader(Arena *arena, Slice text);

uint32_t json_column(const JsonReader *reader);

// Stops the reader with a fault of the caller's own, unless it has one.
void json_fail(JsonReader *reader, const char *fault);

// The type of the next value. Afterwards `at` and `line` are those of its first byte.
JsonType json_peek(JsonReader *reader);

// Enter, then loop on the matching "next", reading or skipping one value each time round.
void json_enter_object(JsonReader *reader);
bool json_next_field(JsonReader *reader, Slice *name);
void json_enter_array(JsonReader *reader);
bool json_next_item(JsonReader *reader);

// Valid UTF-8 without NUL. It points into the text unless it had escapes.
Slice json_string(JsonReader *reader);

// Correctly rounded for up to 15 digits, and the same on every machine for more.
double json_number(JsonReader *reader);

// A number written with digits only, read exactly.
int64_t json_integer(JsonReader *reader);

bool json_bool(JsonReader *reader);

// Takes a null if one is next.
bool json_null(JsonReader *reader);

// Passes over the next value, checking it, and returns its text.
Slice json_skip(JsonReader *reader);

// Faults if anything but white space is left.
void json_finish(JsonReader *reader);
