// A map of GeoJSON features that are sketched in letters, to edit and build as a designer would.
#pragma once

#include "project/build/build.h"
#include "support/program.h"

enum { BLOCK = 10, LETTERS = 128 }; // a letter is a block of that many pixels each way

// All JSON in here has ' for ".
typedef struct {
    const char *sketch;              // rows parted by '/', with '.' for no feature
    const char *properties[LETTERS]; // of each letter's feature
    const char *layers;              // in which the sketch is "map.geojson"
    const char *settings;            // more fields of the map file, each with a comma after it
    int32_t columns;                 // that the map shows, or 0 for all
    bool reversed;                   // the features are written from the last letter on
    BuildOptions options;            // for the next build only
    Diagnostics *diags;              // of the last build
    BuildResult built;               // the last that was written
} LetterMap;

// With one layer of land, which has the given fields too.
LetterMap *letter_map_create(const char *sketch, const char *fields);

void write_json(const char *name, const char *json);

// Saves and builds, and tells whether that was written.
bool letter_map_try(LetterMap *map);

// Expects success, and that a second build with the features in the other order changes nothing.
const Changes *letter_map_build(LetterMap *map);

// Runs `mapc edit`, and builds as above.
#define letter_map_edit(map, ...) (test_mapc(0, "edit", __VA_ARGS__), letter_map_build(map))

// The place in the middle of a block.
const AtlasPlace *letter_map_at(const LetterMap *map, Level level, int32_t column, int32_t row);

#define expect_key(map, level, column, row, wanted) \
    cr_assert_str_eq(letter_map_at(map, level, column, row)->key, wanted)

// No key of any level was issued or retired.
void expect_same_keys(const Changes *changes);

uint32_t letter_map_count_diags(const LetterMap *map, DiagId id);
