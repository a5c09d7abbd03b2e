// The map file: what to compile, and how.
#pragma once

#include "base/diag.h"
#include "model/data_column.h"
#include "model/frame.h"
#include "model/gazetteer_source.h"
#include "model/id_range.h"
#include "model/layer.h"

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

// A warning that the designer has read, and wants no more.
typedef struct {
    DiagId warning;
    const char *key; // or NULL for everywhere
    Where where;
} Allowance;

// How sources are read and places are grouped. A ledger keeps its rules until it is asked.
enum { RULES_1 = 1, RULES_2, LATEST_RULES = RULES_2 };

typedef struct {
    const char *text; // from the map file's folder
    Where where;      // with no line for a default
} WrittenPath;

typedef struct {
    const char *path;
    int32_t rules; // 0 if the file leaves them to the ledger; a build then fills them in
    Where rules_where;
    VEC(Layer) layers;
    int32_t width, height; // 0 to take the first image's
    bool has_bounds;
    Bounds bounds;
    Projection projection;
    Where projection_where;
    bool wrap;
    int64_t seed;
    DensitySource density;
    uint32_t counts[KIND_COUNT]; // of locations; 0 where left out, and always for lakes
    Where counts_where;
    VEC(Target) targets;
    uint32_t province_size;
    uint32_t min_pixels;
    uint32_t min_area;  // in locations, or 0
    uint32_t sea_coast; // open sea locations over coastal ones, in hundredths; 0 if not given
    const char *ledger, *edits, *output;
    VEC(WrittenPath) paths; // all of them, with those that were left to their defaults
    // A pixel position p of the map's first canvas now lies at p * scale + offset.
    bool has_placement;
    double offset[2], scale[2];
    Where placement_where;
    VEC(Override) overrides;
    IdRanges reserved_ids; // which no new location gets, in rising order
    uint32_t wander; // how much ground's borders do, from 0 for straight to 100; 50 by default
    // Islands under `island_pixels` share a location with those within `island_reach`. 0 for off.
    uint32_t island_pixels, island_reach;
    int32_t strait_reach; // the widest strait that is found, in pixels; -1 if it is not given
    VEC(StraitRule) straits;
    ElevationSource elevation;
    Layer terrain; // an image and its legend; no path if there is none
    RiverSource rivers;
    GazetteerSource names;
    VEC(Pin) pins;
    VEC(DataSource) data;
    VEC(Allowance) allowed;
    bool preview_relief, preview_names;
} MapFile;

static inline bool map_has_rules_2(const MapFile *map) {
    return map->rules >= RULES_2;
}

// Whether the map file silences that warning everywhere or at `key`, which may be NULL. A warning
// that sums up many places leaves out those for which this holds.
static inline bool map_allows(const MapFile *map, DiagId warning, const char *key) {
    FOR_EACH (allowed, map->allowed) {
        if (allowed->warning == warning && (!allowed->key || string_equal(allowed->key, key))) {
            return true;
        }
    }
    return false;
}
