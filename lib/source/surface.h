// All the sources of a map, painted into one raster.
#pragma once

#include "base/runmap.h"
#include "source/map_file.h"

// One legend row or GeoJSON feature. Names are trimmed, composed (NFC) and never empty.
typedef struct {
    Kind kind;
    const char *name[LEVEL_COUNT]; // from LEVEL_AREA up, or NULL
    const char *key[LEVEL_COUNT];  // set by hand and valid, or NULL
    Where where;
} SourceRow;

// How much each pixel of land weighs, from 1 to 255: the density picture, stretched over the map.
typedef struct {
    const uint8_t **rows;    // for each row of the map; NULL without a picture
    const uint16_t *columns; // for each column of the map, where to look in a row
} Density;

// What a pixel of land weighs on a map without a density picture: mid grey.
enum { PLAIN_WEIGHT = 128 };

static inline uint32_t density_at(const Density *density, Point point) {
    return density->rows ? density->rows[point.y][density->columns[point.x]] : PLAIN_WEIGHT;
}

typedef struct {
    RunMap paint;        // a full map of paint_value()
    VEC(SourceRow) rows; // with those that cover no pixel
    Density density;
} Surface;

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

// Reports every fault that it can find, and returns false if there was one. Even then `rows` holds
// the rows that could be read, so that their names can be checked in the same run.
bool surface_load(Arena *arena, const MapFile *map, int threads, Surface *surface,
                  Diagnostics *diags);
