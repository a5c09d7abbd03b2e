// The map file: what to compile, and how.
#pragma once

#include "base/diag.h"
#include "ledger/vocabulary.h"

typedef enum { LAYER_IMAGE, LAYER_GEOJSON, LAYER_MASK } LayerType;

// Paths in here and in MapFile are ready to open.
typedef struct {
    LayerType type;
    Where where;
    const char *path;
    const char *legend;                     // of an image
    Kind kind;                              // of GeoJSON or a mask
    const char *name_property[LEVEL_COUNT]; // of GeoJSON, from LEVEL_AREA up, or NULL
    const char *key_property[LEVEL_COUNT];
} Layer;

// How many land locations a named place should have.
typedef struct {
    Level level;
    const char *key;
    uint32_t count;
    Where where;
} Target;

typedef enum { OVERRIDE_MOVE, OVERRIDE_JOIN } OverrideType;

// Moves the location `key` to the province `to`, or joins it to the location `to`.
typedef struct {
    OverrideType type;
    const char *key, *to;
    Where where;
} Override;

// West is less than east, which lies past 180 on a map that straddles the antimeridian.
typedef struct {
    double west, south, east, north;
} Bounds;

typedef struct {
    const char *path;
    VEC(Layer) layers;
    int32_t width, height; // 0 to take the first image's
    bool has_bounds;
    Bounds bounds;
    bool wrap;
    int64_t seed;
    const char *density; // or NULL
    bool invert_density;
    Where density_where;
    uint32_t counts[KIND_COUNT]; // of locations; 0 where left out, and always for lakes
    Where counts_where;
    VEC(Target) targets;
    uint32_t province_size;
    uint32_t min_pixels;
    const char *ledger, *output;
    // A pixel position p of the map's first canvas now lies at p * scale + offset.
    bool has_placement;
    double offset[2], scale[2];
    Where placement_where;
    VEC(Override) overrides;
} MapFile;

// What a map file means when it says nothing.
MapFile map_file_defaults(void);

// Reports every fault that it can find, and returns false if there was one.
bool map_file_read(Arena *arena, const char *path, MapFile *map, Diagnostics *diags);
