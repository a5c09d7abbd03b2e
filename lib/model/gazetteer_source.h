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

// The built-in ways for invented names to sound.
typedef enum {
    STYLE_ENGLISH,
    STYLE_NORSE,
    STYLE_SLAVIC,
    STYLE_LATIN,
    STYLE_DESERT,
    STYLE_EASTERN,
    STYLE_ELVISH,
    STYLE_COUNT,
} NameStyle;

// How invented names sound in one place, or wherever no other entry holds.
typedef struct {
    Level level;
    const char *key; // or NULL for anywhere
    NameStyle style; // if there are no words
    Strings words;
    const char *path; // that the words were read from, or NULL
    Where where;
} SoundSource;

typedef struct {
    const char *path; // or NULL
    bool is_table;
    const char *property[PLACE_PROPERTY_COUNT]; // or column; NULL for none
    bool is_stated[PLACE_PROPERTY_COUNT];       // by the map file, so the file must have it
    bool invert;                                // the lowest rank is the highest
    Importance importance;
    double least_rank; // for IMPORTANT_BY_RANK
    bool gives_values; // to a column of data, in the place of names. With none, points are counted
    bool invent;
    VEC(SoundSource) sounds;
    Strings forms[KIND_COUNT]; // each has one *, for the invented word. Empty for the built-in ones
    Where where;
} GazetteerSource;

// A place with a key of the designer's choice.
typedef struct {
    const char *key, *name; // the name may be NULL
    double at[2];
    bool in_pixels; // or else in the coordinates of the bounds
    bool has_kind;
    Kind kind; // that it is meant to lie on
    Where where;
} Pin;
