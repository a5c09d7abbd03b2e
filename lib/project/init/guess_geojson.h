// Guesses how a GeoJSON file makes a map: its frame, and the properties that hold its names.
#pragma once

#include "source/inspect.h"

typedef struct {
    GeoJsonFacts facts;
    Bounds bounds;
    Canvas canvas;
    const PropertyFacts *names[LEVEL_COUNT]; // from LEVEL_AREA up, or NULL
    bool ignores_key_field[LEVEL_COUNT];     // the file has one, but it holds no keys
} GeoJsonGuess;

// Only names that will compile are chosen. False if it cannot be read, or has no polygon.
bool guess_geojson(Arena *arena, const char *path, GeoJsonGuess *guess, Diagnostics *diags);
