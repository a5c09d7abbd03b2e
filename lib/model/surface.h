// All the sources of a map, painted into one raster.
#pragma once

#include "base/runmap.h"
#include "model/map_file.h"
#include "model/rivers.h"
#include "model/sample_grid.h"

// One legend row or GeoJSON feature. Names are trimmed, composed (NFC) and never empty.
typedef struct {
    Kind kind;
    const char *name[LEVEL_COUNT]; // from LEVEL_AREA up, or NULL
    const char *key[LEVEL_COUNT];  // set by hand and valid, or NULL
    Where where;
    // A row of a "locations" layer is one hand-painted location. Its names and keys start at
    // LEVEL_LOCATION, and no mask changes its kind.
    bool is_location;
    bool unlisted;  // its color has no line in the definitions, so its kind is a guess
    uint32_t color; // 0xrrggbb, in a legend's rows too; no two locations share one
    uint32_t id;    // or 0
    // It is no fault if it covers no pixel: it lies outside the bounds, or is a sealed sea's lake.
    bool may_be_empty;
    // The rest is of GeoJSON. A feature that is a location has no color, and is known by its name.
    bool is_feature;
    bool is_line;       // it has only lines, which were painted with a width
    bool only_reserves; // so it keeps the keys of its names, and has no say on other rows
    bool dissolves;     // if it names no area, it shares one with the like under the same parent
} SourceRow;

// A place in the gazetteer.
typedef struct {
    Point point;      // on the canvas, but perhaps in water
    const char *name; // NULL only if it has a key
    const char *key;  // that pins it, or NULL; no two share one
    bool important;   // its rank promises it a location of its own
    Where where;
    uint32_t standing; // how many outrank it. A pin of the map file has no rank, and comes last
} GazetteerEntry;

// How much each pixel of land weighs, from 1 to 255: the density picture, laid on the map.
typedef struct {
    const uint8_t **rows;    // for each row of the map; NULL without a picture
    const uint16_t *columns; // for each column of the map, where to look in a row
} Density;

// What a pixel of land weighs on a map without a density picture: mid grey.
enum { PLAIN_WEIGHT = 128 };

static inline uint32_t density_at(const Density *density, Point point) {
    return density->rows ? density->rows[point.y][density->columns[point.x]] : PLAIN_WEIGHT;
}

// A sample is its value times `step`, plus `base`, metres high. Off the picture the value is 0.
typedef struct {
    SampleGrid grid;
    Fixed step;
    int32_t base;
    bool is_deep;      // its values go up to 65535, and not 255
    bool is_projected; // by bounds of its own
} Elevation;

static inline bool elevation_is_given(const Elevation *elevation) {
    return elevation->grid.samples != NULL;
}

// In metres. An enlarged picture is interpolated smoothly.
static inline double elevation_at(const Elevation *elevation, Point point) {
    double value = (double)sample_smooth_at(&elevation->grid, point) / SAMPLE_UNIT;
    return value * fixed_to_double(elevation->step) + elevation->base;
}

// Sea that ground shuts in, and whose size alone has said what it is in the paint.
typedef struct {
    bool were_sought;
    RunMap bodies; // their pixels, as indexes of `lakes`
    RunMap seas;   // the same pixels, as they are painted if they stay sea
    Indexes lakes; // the paint of each as a lake
} SealedSeas;

typedef struct {
    RunMap paint;        // a full map of paint_value()
    VEC(SourceRow) rows; // with those that cover no pixel
    SealedSeas sealed;
    Density density;
    // Each of these three is a full map, or has no runs if the map file does not give it.
    RunMap borders;         // 1 on a line, else 0
    RunMap rivers;          // 0, or from 1 for a brook to 255; lines are joined by sides or corners
    RunMap terrain;         // indexes of `terrain_names`, or NONE
    Strings terrain_names;  // sorted
    RiverLines river_lines; // what `rivers` was drawn from, unless that is a picture
    Elevation elevation;
    VEC(GazetteerEntry) gazetteer; // pinned ones, then by rank from the highest, name and position
    Strings towns_off_map;         // the names of the gazetteer's other places
    // FAULTY_PIXEL where a color has no row, and elsewhere a grey or NONE. No runs if there is
    // none.
    RunMap faults;
} Surface;

enum { FAULTY_PIXEL = 256 };

// A pixel has its row's kind, unless a mask has made it impassable.
static inline uint32_t paint_value(uint32_t row, Kind kind) {
    return row * KIND_COUNT + kind;
}

static inline uint32_t paint_row(uint32_t value) {
    return value / KIND_COUNT;
}

static inline Kind paint_kind(uint32_t value) {
    return (Kind)(value % KIND_COUNT);
}

// Gives each error on the line of a row or feature a pixel of that one, unless it has a point.
void surface_locate_errors(Arena *scratch, const Surface *surface, Diagnostics *diags);
