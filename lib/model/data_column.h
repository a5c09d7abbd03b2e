// A game's values by key, as the outputs hold them.
#pragma once

#include "base/text.h"

typedef enum { DATA_INTEGER, DATA_DECIMAL, DATA_TEXT, DATA_BOOLEAN, DATA_TYPE_COUNT } DataType;

enum { MAX_DECIMALS = 18 };

static inline const char *data_type_name(DataType type) {
    static const char *const NAMES[DATA_TYPE_COUNT] = {"integer", "decimal", "text", "boolean"};
    return NAMES[type];
}

static inline bool data_is_number(DataType type) {
    return type == DATA_INTEGER || type == DATA_DECIMAL;
}

typedef struct {
    bool is_set;    // else the place has no value, and the rest is 0
    int64_t number; // an integer; 0 or 1; or a decimal times ten to the column's `decimals`
    const char *text;
} DataValue;

typedef struct {
    const char *name;
    DataType type;
    int decimals;            // of a decimal: how many digits follow the point, from 0 to 18
    const DataValue *values; // for each place of its level, in the atlas's order
} DataColumn;

typedef VEC(DataColumn) DataColumns; // by name
