// A line of the edits file, with its points and pictures turned into pixels.
#pragma once

#include "base/diag.h"
#include "base/runmap.h"
#include "model/hand_link.h"

typedef enum {
    VERB_RENAME,
    VERB_REKEY,
    VERB_SPLIT,
    VERB_JOIN,
    VERB_GIVE,
    VERB_PAINT,
    VERB_MOVE,
    VERB_GROUP,
    VERB_KIND,
    VERB_LINK,
    VERB_SET, // is for the tables, and never reaches the compiler
    VERB_COUNT,
} Verb;

// The pixels that a repainted picture changes.
typedef struct {
    RunMap pixels;  // of indexes of `owners`, with gaps
    Strings owners; // each a location's key, or "#rrggbb" for a new one
} Stroke;

typedef struct {
    Verb verb;
    Where where;
    Strings places;             // each KEY or LEVEL/KEY
    const char *key, *name;     // or NULL
    const char *column, *value; // of `set`
    Level level;                // of a group
    Kind kind;
    HandLinkType link;
    int32_t width; // of the brush of `give`, or 0
    bool has_shape;
    RunMap shape; // a line or a polygon, as 0; or all the colors of a picture, with NONE for clear
    const char *file; // of `paint`: the picture, or the file with its stroke
    Stroke stroke;    // read from the latter
} Edit;

typedef VEC(Edit) Edits;

// What an edit did.
typedef struct {
    Strings sentences;
    Strings issued, retired; // each LEVEL/KEY
    Stroke stroke;           // of `paint`
} EditReport;
