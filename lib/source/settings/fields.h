// Typed values from a map file, which people write by hand.
//
// A value of the wrong type or range is reported and passed over, so one run finds every fault.
#pragma once

#include "base/json.h"
#include "base/table.h"
#include "model/map_file.h"

typedef struct {
    Arena *arena;
    MapFile *map;
    JsonReader json;
    Diagnostics *diags;
    const char *name; // of the field being read, for messages
    Where where;      // of the latest field
    Table lines;      // on which each target and strait was given
} Fields;

// Reads the value that is next.
typedef void FieldReader(Fields *fields);

// One field that an object may have. A list of them ends with `{0}`.
typedef struct {
    const char *name;
    // One of these takes its value.
    bool *flag;
    int32_t *number; // from `least` to `most`
    uint32_t *count; // of locations or pixels, from `least`. 0 becomes 1
    double *decimal; // from `least` to `most`
    Extent *extent;
    double *pair;          // two numbers
    Kind *kind;            // KIND_COUNT after an error
    const char **path;     // ready to open
    const char **key;      // valid
    const char **text;     // not blank
    const char **nullable; // the same, or NULL for null
    const char **numeral;  // a number, as it was written
    size_t *choice;        // the index of one of `words`, which end with NULL
    FieldReader *read;
    const char *const *words;
    int32_t least, most;
    const char *wanted; // what a pair or a text should be, for messages
    Where where;        // set if the field was given
} Field;

#define PROPERTY_FIELD(name, value) \
    { name, .nullable = (value), .wanted = "the name of a property, or null" }

// Reports the reader's fault as "bad-json".
void fields_report_fault(const JsonReader *json, const char *path, Diagnostics *diags);

// Where the next value starts.
Where fields_where(Fields *fields);

// Enters an object or a list, or reports that what is there should have been `wanted`.
bool fields_enter(Fields *fields, JsonType type, const char *wanted);

// Reads an object, reporting unknown and repeated fields. False if there is none. With no `wanted`,
// the first field's value may stand for the whole object, and that gives false too.
bool fields_object(Fields *fields, const char *wanted, Field *list);

void fields_list(Fields *fields, const char *wanted, FieldReader *read_item);

// Reports that `owner`, at `where`, lacks the field, if it does.
void fields_need(Fields *fields, Field field, const char *owner, Where where);

// The same for exactly one of two fields. False after an error.
bool fields_need_one(Fields *fields, Field one, Field other, const char *owner, Where where);

bool all_within(const double *values, size_t count, double least, double most);

// Takes a number if one is next, and reports nothing.
bool fields_take_number(Fields *fields, double *value);

// Each of these leaves its result alone, or returns NULL, after an error.
bool fields_integer(Fields *fields, int64_t least, int64_t most, int64_t *value);
void fields_count(Fields *fields, int32_t least, uint32_t *count);
bool fields_numbers(Fields *fields, size_t count, const char *wanted, double *values);
const char *fields_text(Fields *fields, const char *wanted);
const char *fields_key(Fields *fields);
