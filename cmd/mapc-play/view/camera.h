// Which part of the map the window shows.
#pragma once

#include <mapc/runtime.h>

typedef struct {
    float x, y;
} Spot;

typedef struct {
    MapcInfo map;
    int32_t width, height; // of the window
    Spot middle;           // on the map
    float zoom;            // window pixels to one of the map
} Camera;

// Keeps the map in sight and the zoom within reason. Call it after any change.
void camera_confine(Camera *camera);

// By window pixels.
void camera_pan(Camera *camera, float right, float down);

// What is under `pivot` in the window stays there.
void camera_zoom(Camera *camera, float factor, Spot pivot);

Spot camera_to_map(const Camera *camera, Spot in_window);
Spot camera_to_window(const Camera *camera, Spot on_map);

// On a map that wraps, the copy of `spot` that is nearest to `other`.
Spot nearest_copy(MapcInfo map, Spot spot, Spot other);

// On the map, the short way round.
Spot between(MapcInfo map, Spot from, Spot to, float fraction);

Spot center_of(const MapcPack *pack, MapcPlace place);
