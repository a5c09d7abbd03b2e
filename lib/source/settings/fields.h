// Typed values from a JSON file that people write by hand.
//
// A value of the wrong type or range is reported and passed over, so one run finds every fault.
#pragma once

#include "base/diag.h"
#include "base/json.h"

typedef struct {
    Arena *arena;
    const char *path;
    JsonReader json;
    Diagnostics *diags;
    const char *name; // of the field being read, for messages
} Fields;

// An object whose fields come from a list of at most 32.
typedef struct {
    const char *const *known;
    size_t known_count;
    uint32_t lines[32]; // where each was given, or 0
    size_t field;       // the current one, in `known`
    Where where;        // of the current one
} FieldSet;

// Reads a file and checks that it is JSON throughout.
bool fields_open(Arena *arena, const char *path, Fields *fields, Diagnostics *diags);

// Reports the reader's fault as "bad-json".
void fields_report_fault(const JsonReader *json, const char *path, Diagnostics *diags);

// Where the next value starts.
Where fields_where(Fields *fields);

// Passes over the next value, and reports that it should have been `wanted`.
void fields_refuse(Fields *fields, const char *wanted);

// Enters an object or a list, or refuses what is there instead.
bool fields_enter(Fields *fields, JsonType type, const char *wanted);

// Moves to the value of the next field, reporting unknown and repeated ones on the way.
bool fields_next(Fields *fields, FieldSet *set);

// Reports that `owner`, at `where`, lacks the field, if it does.
void fields_need(Fields *fields, const FieldSet *set, size_t field, const char *owner, Where where);

// The same for exactly one of two fields. False after an error.
bool fields_need_one(Fields *fields, const FieldSet *set, size_t one, size_t other,
                     const char *owner, Where where);

// Each of these leaves its result alone, or returns NULL, after an error.
bool fields_bool(Fields *fields, bool *value);
bool fields_integer(Fields *fields, int64_t least, int64_t most, int64_t *value);
bool fields_int32(Fields *fields, int32_t least, int32_t most, int32_t *value);
bool fields_numbers(Fields *fields, size_t count, const char *wanted, double *values);
const char *fields_text(Fields *fields, const char *wanted);
const char *fields_property(Fields *fields); // NULL for null, too
const char *fields_key(Fields *fields);
const char *fields_path(Fields *fields); // ready to open
