// One layer of a map file.
#pragma once

#include "model/feature_filter.h"
#include "model/picture_source.h"

typedef enum {
    LAYER_IMAGE,
    LAYER_GEOJSON,
    LAYER_MASK,
    LAYER_BORDERS,
    LAYER_LOCATIONS,
    LAYER_ABOVE,
} LayerType;

enum { COARSEST_BLOCK = 16 };

// Paths in here and in MapFile are ready to open.
typedef struct {
    LayerType type;
    Where where;
    const char *path;   // of GeoJSON, the first of its files
    const char *legend; // of an image; or the definitions of locations, or NULL
    const char *column; // of a legend that gives values: the one to read
    Extent extent;      // of a picture
    double above;       // in metres
    int32_t block;      // of a mask with bounds, in its pixels; 0 to tell from the picture
    bool snap;
    bool transparent; // its clear pixels never paint the color that they store
    bool lakes;       // of an image: its small sealed seas are lakes
    Kind kind;        // of GeoJSON or a mask
    // The rest is of GeoJSON.
    Strings files; // sorted
    FeatureFilter filter;
    ValueList kinds;                        // in the place of `kind`, if it has a property
    const char *name_property[LEVEL_COUNT]; // or NULL
    const char *key_property[LEVEL_COUNT];
    double width; // of lines, in pixels; 0 to ignore them
    bool dissolve;
} Layer;

// Whether the features of GeoJSON give names or keys on that level.
static inline bool layer_names(const Layer *layer, Level level) {
    return layer->name_property[level] || layer->key_property[level];
}

// Whether it covers pixels with rows of its own.
static inline bool layer_paints(const Layer *layer) {
    return layer->type != LAYER_MASK && layer->type != LAYER_BORDERS && layer->type != LAYER_ABOVE;
}
