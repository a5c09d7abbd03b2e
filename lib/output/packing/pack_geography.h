// The pack's optional columns of terrain, links, ports, straits, labels and border lines.
#pragma once

#include "model/geography.h"
#include "output/packing/pack_file.h"

// Needs the columns `groups`. The names of terrains are added to `text`.
void pack_geography(Arena *arena, const Atlas *atlas, const Geography *geography, Text *text,
                    PackColumns *columns);

// Rounded up, so that no path is shorter than the straight line.
static inline uint32_t pack_distance(const Atlas *atlas, uint32_t from, uint32_t to) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    int64_t distance2 =
        canvas_distance2(atlas->owners.canvas, locations[from].center, locations[to].center);
    return (uint32_t)floor_sqrt(distance2 - 1) + 1;
}
