// What a map file says of the pictures that describe the whole map.
#pragma once

#include "base/diag.h"
#include "model/feature_filter.h"

// West is less than east, which lies past 180 on a map that straddles the antimeridian.
typedef struct {
    double west, south, east, north;
} Bounds;

// What an equirectangular picture shows. Without one, a picture lies on the map as it is.
typedef struct {
    bool is_given;
    Bounds bounds;
} Extent;

typedef struct {
    const char *path; // or NULL
    bool is_picture;
    const char *rank, *name; // the properties, or NULL
    bool is_name_stated;     // else a file may lack it, or have something else in it
    FeatureFilter filter;
    bool invert; // a greater rank is a larger river; or, in a picture, the lines are bright
    Extent extent;
    Where where;
} RiverSource;

typedef struct {
    const char *path; // or NULL
    bool invert;
    double strength; // the power that a grey is raised to
    Extent extent;
    Where where;
} DensitySource;

typedef struct {
    const char *path; // or NULL
    double step;      // a value v is v * step + base metres high
    int32_t base;
    Extent extent;
    Where where;
} ElevationSource;
