// The map file: what to compile, and how.
#pragma once

#include "base/diag.h"
#include "model/data_column.h"
#include "model/frame.h"
#include "model/levels.h"

typedef enum { LAYER_IMAGE, LAYER_GEOJSON, LAYER_MASK, LAYER_BORDERS, LAYER_LOCATIONS } LayerType;

// Paths in here and in MapFile are ready to open.
typedef struct {
    LayerType type;
    Where where;
    const char *path;
    const char *legend; // of an image; or the definitions of locations, or NULL
    const char *column; // of a legend that gives values: the one to read
    bool snap;
    bool transparent; // its clear pixels never paint the color that they store
    Kind kind;        // of GeoJSON or a mask
    const char *name_property[LEVEL_COUNT]; // of GeoJSON, from LEVEL_AREA up, or NULL
    const char *key_property[LEVEL_COUNT];
} Layer;

// Whether it covers pixels with rows of its own.
static inline bool layer_paints(const Layer *layer) {
    return layer->type != LAYER_MASK && layer->type != LAYER_BORDERS;
}

typedef struct {
    const char *path; // or NULL
    bool is_picture;
    const char *rank; // the property, or NULL
    bool invert;      // a greater rank is a larger river; or, in a picture, the lines are bright
    Where where;
} RiverSource;

// What a gazetteer says of a place.
enum { PLACE_NAME, PLACE_RANK, PLACE_KEY, PLACE_MARK, PLACE_PROPERTY_COUNT };

typedef enum {
    IMPORTANT_HIGHEST,
    IMPORTANT_BY_RANK,
    IMPORTANT_IF_MARKED,
    IMPORTANT_ALL,
    IMPORTANT_NONE,
} Importance;

typedef struct {
    const char *path; // or NULL
    bool is_table;
    const char *property[PLACE_PROPERTY_COUNT]; // or column; NULL for none
    bool is_stated[PLACE_PROPERTY_COUNT];       // by the map file, so the file must have it
    bool invert;                                // the lowest rank is the highest
    Importance importance;
    double least_rank; // for IMPORTANT_BY_RANK
    bool gives_values; // to a column of data, in the place of names. With none, points are counted
    Where where;
} GazetteerSource;

// A place with a key of the designer's choice.
typedef struct {
    const char *key, *name; // the name may be NULL
    double at[2];
    bool in_pixels; // or else in the coordinates of the bounds
    Where where;
} Pin;

// Of straits and archipelagos, in pixels.
enum { MAX_REACH = 1000 };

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

typedef enum { FILL_NONE, FILL_GREY, FILL_PAINTED, FILL_POINTS } FillType;
typedef enum { COMBINE_SUM, COMBINE_MEAN, COMBINE_MAJORITY, COMBINE_COUNT } Combine;

// How a column of data is measured from a picture or from points.
typedef struct {
    FillType type;
    Combine combine;
    Layer picture;
    GazetteerSource points;
    // Numbers as they were written. A grey g stands for g * step + base. `total` may be NULL.
    const char *step, *base, *total;
    bool kinds[KIND_COUNT]; // of the locations that count
    Where where;
} FillSource;

typedef struct {
    const char *name;
    DataType type;
    bool is_shared;   // or else copied
    bool lacks_carry; // a number for which the map file says neither
    int32_t decimals; // to round to, or -1
    FillSource fill;
    Where where;
} ColumnSource;

typedef struct {
    const char *path; // of its table, or NULL if every column is filled
    Level level;
    VEC(ColumnSource) columns;
    Where where;
} DataSource;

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
    Projection projection;
    Where projection_where;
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
    const char *ledger, *edits, *output;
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
    const char *elevation; // or NULL
    Where elevation_where;
    Layer terrain; // an image and its legend; no path if there is none
    RiverSource rivers;
    GazetteerSource names;
    VEC(Pin) pins;
    VEC(DataSource) data;
} MapFile;
