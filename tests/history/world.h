// A map's sources that can be edited at random and merged without conflict: the later stroke wins.
#pragma once

#include "team.h"

enum { WORLD_WIDTH = 80, WORLD_HEIGHT = 56, WORLD_PIXELS = WORLD_WIDTH * WORLD_HEIGHT };

// A value, and the step that set it.
typedef struct {
    uint32_t value, step;
} Stamped;

typedef enum { PLANE_AREAS, PLANE_DENSITY, PLANE_HAND, PLANE_COUNT } Plane;

typedef enum {
    KNOB_LAND,
    KNOB_PROVINCE_SIZE,
    KNOB_MARGIN, // of ocean, to the west and north
    KNOB_ZOOM,
    KNOB_COUNT,
} Knob;

typedef struct {
    Stamped planes[PLANE_COUNT][WORLD_PIXELS]; // a row, a grey, and a color or 0
    Stamped knobs[KNOB_COUNT];
    const char *override; // or NULL
    uint32_t override_step;
} World;

// With a legend for every row that a stroke may paint.
MapFixture *world_fixture(bool wrap);

void world_start(World *world, uint64_t *seed);
void world_stroke(World *world, Plane plane, uint32_t step, uint64_t *seed);
void world_turn(World *world, Knob knob, uint32_t step, uint64_t *seed);

// Takes what `other` did from step `since` on.
void world_merge(World *world, const World *other, uint32_t since);

// Gives the fixture these sources, and writes those that it does not know.
void world_apply(const World *world, uint32_t seed, MapFixture *fixture);

// Where a pixel of the world lies on the canvas.
Point world_point(const World *world, int32_t pixel);
