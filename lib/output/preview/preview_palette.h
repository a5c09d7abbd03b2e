// The preview's 256 colors, and which of them each location wears.
//
// The palette is a set of ramps, each running from a pale wash through its full color to nearly
// black. Shading, hatching and borders all just add to a pixel's tone, its way along the ramp.
#pragma once

#include "model/atlas.h"

// A place has about six neighbors, so with seven hues it seldom has to share one.
enum { HUES = 7, RAMP_STONE = HUES, RAMP_WATER, RAMP_MARK, RAMP_COUNT };
enum { TONES = 256, PALETTE_SIZE = 256, OPEN_WATER_TONE = 48 };

typedef struct {
    uint8_t ramp, tone;
} Tint;

typedef struct {
    uint32_t colors[PALETTE_SIZE];
    Tint tints[PALETTE_SIZE];         // of each color
    uint8_t index[RAMP_COUNT][TONES]; // of the color nearest to each tone
} Palette;

const Palette *preview_palette(Arena *arena);

// For each location. Land takes its hue from its region and its tone from its area, each unlike
// its neighbors' if there is a choice. Unlike tints are nearest to unlike colors.
const Tint *preview_tints(Arena *arena, const Atlas *atlas);

// The places that hold a location, itself first. NONE above the top level.
typedef struct {
    uint32_t at[LEVEL_COUNT];
} Ancestors;

Ancestors ancestors_of(const Atlas *atlas, uint32_t location);
