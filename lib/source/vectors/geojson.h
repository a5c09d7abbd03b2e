// Reads GeoJSON a feature at a time.
#pragma once

#include "base/json.h"
#include "source/vectors/shape.h"

typedef struct {
    Slice name;
    JsonType type;
    Slice text; // of a string; a number or a truth value as it is written; otherwise empty
} Property;

// A geometry outside any feature counts as a feature without properties.
typedef struct {
    Where where;
    const Property *properties;
    uint32_t property_count;
    Shape shape;
    Shape lines; // as rings that stay open
    Ring points;
    bool has_points_or_lines;
} Feature;

static inline bool feature_is_points_or_lines(const Feature *feature) {
    return feature->has_points_or_lines && feature->shape.count == 0;
}

// The feature's arrays last only for the call. Its slices last as long as `scratch`.
typedef void FeatureVisit(void *context, const Feature *feature);

// Calls `visit` for each feature in the file's order, also for those with faulty geometry.
// False if there was a fault.
bool geojson_read(Arena *scratch, const char *path, Where wanted_by, FeatureVisit *visit,
                  void *context, Diagnostics *diags);
