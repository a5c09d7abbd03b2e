// What a picture or a GeoJSON file is likely to mean as a map.
#pragma once

#include "source/inspect.h"

typedef struct {
    Kind kind;
    const char *reason; // a few words, with no comma
    bool is_blend;      // the soft edge between others
} ColorGuess;

typedef struct {
    PictureFacts facts;
    ColorGuess *colors; // in the order of the facts
    uint32_t blends, blend_pixels;
    uint32_t min_pixels; // that keeps blends from becoming places; 0 if the default does
    bool wrap;
} PictureGuess;

// False if it cannot be read, or is no map of flat colors.
bool guess_picture(Arena *arena, const char *path, PictureGuess *guess, Diagnostics *diags);

typedef struct {
    GeoJsonFacts facts;
    Bounds bounds;
    Canvas canvas;
    const PropertyFacts *names[LEVEL_COUNT]; // from LEVEL_AREA up, or NULL
    bool ignores_key_field[LEVEL_COUNT];     // the file has one, but it holds no keys
} GeoJsonGuess;

// Only names that will compile are chosen. False if it cannot be read, or has no polygon.
bool guess_geojson(Arena *arena, const char *path, GeoJsonGuess *guess, Diagnostics *diags);
