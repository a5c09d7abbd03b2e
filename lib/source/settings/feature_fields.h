// The fields that choose among the features of GeoJSON.
#pragma once

#include "source/settings/fields.h"

// Reads the value of "where".
FeatureFilter feature_filter_read(Fields *fields);

// Reads a "kind" that is an object. Without "values", each kind goes by its own name.
ValueList feature_kinds_read(Fields *fields);
