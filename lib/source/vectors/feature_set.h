// Reads the features of one or more files that pass a filter.
#pragma once

#include "source/vectors/properties.h"

typedef struct {
    const char *const *paths;
    uint32_t path_count; // at least 1
    FeatureFilter filter;
    Where wanted_by;
    bool takes_patterns; // so that a path with wildcards is one that matched nothing
    // Or NULL. Whether the visitor has no use for a feature, whose properties then do not count.
    bool (*ignores)(const void *context, const Feature *feature);
} FeatureSet;

static inline FeatureSet feature_set_of_layer(const Layer *layer) {
    return layer->files.count
               ? (FeatureSet){layer->files.items, layer->files.count, layer->filter, layer->where,
                              .takes_patterns = true}
               : (FeatureSet){&layer->path, 1, layer->filter, .wanted_by = layer->where};
}

// Calls `visit` as geojson_read() does. Before that it begins `properties`, which notes those of
// all features, and whose `path` names the set. False after a fault, such as that nothing passes.
bool feature_set_read(Arena *scratch, FeatureSet set, Properties *properties, FeatureVisit *visit,
                      void *context, Diagnostics *diags);
