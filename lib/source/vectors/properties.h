// Reads the properties of a file's features, and notices those that none of them has.
#pragma once

#include "base/table.h"
#include "source/vectors/geojson.h"

typedef struct {
    const char *path;
    Where wanted_by;
    Diagnostics faults; // of single features
    Strings seen;       // the name of every property so far
    Table seen_index;
} Properties;

Properties properties_begin(Arena *scratch, const char *path, Where wanted_by);

// To be called for each feature.
void properties_note(Properties *properties, const Feature *feature);

// NULL if the feature lacks it, or if `wanted` is NULL.
const Property *feature_property(const Feature *feature, const char *wanted);

// Text, or the digits of a number. Empty if the feature lacks it, and after a fault.
Slice properties_text(Properties *properties, const Feature *feature, const char *wanted);

// False if the feature lacks it, and after a fault.
bool properties_number(Properties *properties, const Feature *feature, const char *wanted,
                       double *number);

// Reports that no feature had the property, unless one did or `wanted` is NULL.
void properties_require(const Properties *properties, const char *wanted, Diagnostics *diags);
