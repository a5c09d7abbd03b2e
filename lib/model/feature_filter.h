// What a map file says of the values of GeoJSON properties.
#pragma once

#include "base/diag.h"
#include "base/json.h"
#include "model/levels.h"

typedef struct {
    JsonType type;
    Slice text; // of a string; a number or a truth value as it is written
    Kind kind;  // that it stands for, in a layer's kinds
    Where where;
} ListedValue;

typedef struct {
    const char *property;
    VEC(ListedValue) values;
    Where where;
    bool ignores_case; // of the features' values
} ValueList;

// A feature passes if it has one of the values of each list.
typedef VEC(ValueList) FeatureFilter;
