// How near each part of the map is to a coast, from which the shallows get their light.
#pragma once

#include "view/camera.h"

typedef struct {
    int32_t width, height;
    int32_t step; // map pixels to a cell
    bool wrap;
    uint8_t nearness[]; // 255 on ground, falling off to sea
} Shallows;

// Release it with free(). NULL if memory ran out.
Shallows *shallows_create(const MapcPack *pack);

// `x` and `y` are a pixel on the map.
uint8_t shallows_at(const Shallows *shallows, int32_t x, int32_t y);
