// A compiled map: all that the outputs are made from.
#pragma once

#include "base/runmap.h"
#include "model/data_column.h"
#include "model/levels.h"

typedef struct {
    const char *key, *name;
    uint32_t id;
    Kind kind;
    uint32_t parent; // in the level above; NONE on the top level
    uint32_t color;  // 0xrrggbb, of a location
    Point center;
    int64_t pixels;
    bool invented; // its name is
} AtlasPlace;

typedef struct {
    uint32_t to;
    uint32_t sides; // the length of the shared border
} Link;

// Place p has links[first[p]] to links[first[p + 1] - 1], by rising `to`.
typedef struct {
    uint32_t *first;
    Link *links;
} Adjacency;

typedef struct {
    RunMap owners;                   // a full map of indexes of locations
    AtlasPlace *places[LEVEL_COUNT]; // each level sorted by key
    uint32_t counts[LEVEL_COUNT];    // there may be no continents
    Adjacency neighbors;             // of locations
    DataColumns data[LEVEL_COUNT];
} Atlas;

// The index of the place with that key, or NONE.
uint32_t atlas_find(const Atlas *atlas, Level level, const char *key);
