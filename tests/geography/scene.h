// Small maps drawn in text, and their geography.
#pragma once

#include "geography/describe.h"
#include "support/program.h"

typedef struct {
    Atlas *atlas;
    Surface surface;
    MapFile map;
    const Ledger *ledger;
    char letters[128]; // of each location
    Diagnostics *diags;
} Scene;

// Each character is a square of `scale` pixels, and equal ones are a location: a to z are land,
// A to Z impassable, 0 to 9 sea, and % a lake. Every location is an area. Rows end with a space.
Scene *scene_draw(const char *rows, int32_t scale, bool wrap);

uint32_t scene_location(const Scene *scene, char letter);

const Geography *scene_describe(Scene *scene);

// Such as "ab ac", in their order.
const char *scene_straits(Scene *scene);

// A full map of the values.
RunMap runs_of(Canvas canvas, const uint32_t *values);

bool borders_are_same(BorderLines a, BorderLines b);
