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
    const char *legend; // of an image
    bool transparent;   // its clear pixels never paint the color that they store
    Kind kind;          // of GeoJSON or a mask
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

// A strait between two locations that the designer adds, or forbids.
typedef struct {
    const char *from, *to;
    const char *through; // a water location, or NULL for whichever lies between
    bool removed;
    Where where;
} StraitRule;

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
    uint32_t wander; // how much ground's borders do, from 0 for straight to 100; 50 by default
    // Islands under `island_pixels` share a location with those within `island_reach`. 0 for off.
    uint32_t island_pixels, island_reach;
    int32_t elevation_step, elevation_base; // a grey g is g * step + base metres high
    int32_t strait_reach; // the widest strait that is found, in pixels; -1 if it is not given
    VEC(StraitRule) straits;
} MapFile;

// What a map file means when it says nothing.
MapFile map_file_defaults(void);

// Reports every fault that it can find, and returns false if there was one.
bool map_file_read(Arena *arena, const char *path, MapFile *map, Diagnostics *diags);
