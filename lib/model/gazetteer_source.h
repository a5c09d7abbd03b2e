// What a map file says of towns and pins.
#pragma once

#include "base/diag.h"
#include "model/levels.h"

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
