// A small map with every feature, and seeded edits of every kind to make to it.
#pragma once

#include "map_fixture.h"
#include "steadiness.h"

enum { MAP_WIDTH = 96, MAP_HEIGHT = 64, MAP_PIXELS = MAP_WIDTH * MAP_HEIGHT, MAP_TOWNS = 24 };

typedef struct {
    Point point;
    uint32_t rank; // 0 where there is none. From 90 it is important
    uint32_t pin;  // the number in its key, or 0
} Town;

typedef struct {
    MapFixture *fixture;
    uint32_t hand[MAP_PIXELS]; // a color, or NONE
    bool mountains[MAP_PIXELS], rivers[MAP_PIXELS], lines[MAP_PIXELS];
    Town towns[MAP_TOWNS];
    const char *override; // as the map file has it, or NULL
    uint32_t land, wander, province_size, min_pixels;
    bool archipelago, invent;
    PixelEdit edits[MAP_PIXELS]; // since the last build
} RandomMap;

RandomMap *random_map_create(uint64_t seed);

// An edit follows from its seed and the last build, so two branches' edits can be made again on one
// map. No two may have one seed. Returns what sort it was.
const char *random_map_edit(RandomMap *map, uint64_t seed);

// A copy of the sources, and of the last build.
RandomMap *random_map_copy(const RandomMap *map);

// Writes the sources that the fixture does not, and sets its fields and options.
void random_map_prepare(RandomMap *map);

// What has changed since the map was `before`.
EditedPixels random_map_edited(RandomMap *map, const Atlas *before);
