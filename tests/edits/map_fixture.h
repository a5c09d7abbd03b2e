// A small painted map in the scratch folder, to edit and build as a designer would.
#pragma once

#include "project/build/build.h"
#include "support/program.h"

typedef struct {
    Kind kind;
    const char *area, *region, *subcontinent, *continent, *key; // any may be NULL
    uint32_t color;
    bool removed; // from the legend
} Row;

typedef struct {
    int32_t width, height;
    uint32_t *paint;   // for each pixel, a row
    uint32_t *density; // for each pixel, a grey
    VEC(Row) rows;
    bool wrap, reverse_legend;
    bool unchecked;       // the map is not meant to be sound by its rows alone
    bool unrelated;       // the next build starts from another ledger than the last one left
    const char *layers;   // in the place of PAINTED_AREAS_LAYER, or NULL
    const char *settings; // more fields of the map file, or NULL
    BuildOptions options; // for the next build only
    Diagnostics *diags;   // of the last build
    BuildResult built;    // the last that was written
    Atlas previous;       // the map before that
} MapFixture;

enum { OCEAN = 0 };

#define PAINTED_AREAS_LAYER "{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}"

// All of it is the sea "Ocean".
MapFixture *map_fixture_create(int32_t width, int32_t height);

// 160 x 100: the areas West and East side by side in the region Realm, built with 80 land and 20
// sea locations.
enum { WEST = 1, EAST = 2 };
MapFixture *map_fixture_of_two_areas(void);

// 40 x 20, and not built: the areas West and East, each of 100 pixels, side by side in the sea.
MapFixture *map_fixture_of_two_squares(void);

uint32_t map_fixture_add(MapFixture *fixture, Row row);
void map_fixture_paint(MapFixture *fixture, uint32_t row, Box box);
void map_fixture_shade(MapFixture *fixture, uint32_t grey, Box box);

// A new canvas on which the old one's pixel p lies at p * scale + offset. The rest is ocean.
void map_fixture_reframe(MapFixture *fixture, int32_t width, int32_t height, int32_t scale,
                         Point offset);

void map_fixture_set(MapFixture *fixture, const char *format, ...) PRINTF_LIKE(2);

// Removes the ledger and the outputs, so that the next build is a first one.
void map_fixture_forget(MapFixture *fixture);

void map_fixture_save(const MapFixture *fixture);

// Saves and builds, and expects success. Checks that the result is sound, that the old ledger is a
// prefix of the new one, and that a second build changes nothing.
const Changes *map_fixture_build(MapFixture *fixture);

// The same without the second build.
const Changes *map_fixture_build_once(MapFixture *fixture);

// Saves and builds, and expects that diagnostic to stop it with nothing written.
const Diagnostic *map_fixture_refuse(MapFixture *fixture, const char *name);

// Saves, and tries the next build. Whether it stops for a reason that a sloppy edit can give.
bool map_fixture_is_refused(const MapFixture *fixture);

// Of the last build.
const AtlasPlace *map_fixture_at(const MapFixture *fixture, Level level, int32_t x, int32_t y);
const AtlasPlace *map_fixture_find(const MapFixture *fixture, Level level, const char *key);
const Record *map_fixture_record(const MapFixture *fixture, Level level, const char *key);

// The locations of a kind, in the area of that key or, with NULL, anywhere.
uint32_t map_fixture_count(const MapFixture *fixture, Kind kind, const char *area);

static inline uint32_t count_of(const Changes *changes, Level level, ChangeType type) {
    return changes->levels[level].counts[type];
}
