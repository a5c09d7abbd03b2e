// Which part of the map the window shows.
#pragma once

#include <mapc/runtime.h>

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    MapcInfo map;
    int32_t width, height; // of the window
    Vec2 middle;           // on the map
    float zoom;            // window pixels to one of the map
} Camera;

// Keeps the map in sight and the zoom within reason. Call it after any change.
void camera_confine(Camera *camera);

// By window pixels.
void camera_pan(Camera *camera, float right, float down);

// What is under `pivot` in the window stays there.
void camera_zoom(Camera *camera, float factor, Vec2 pivot);

Vec2 camera_to_map(const Camera *camera, Vec2 in_window);
Vec2 camera_to_window(const Camera *camera, Vec2 on_map);

// On a map that wraps, the copy of `spot` that is nearest to `other`.
Vec2 nearest_copy(MapcInfo map, Vec2 spot, Vec2 other);

// On the map, the short way round.
Vec2 map_between(MapcInfo map, Vec2 from, Vec2 to, float fraction);

Vec2 place_center(const MapcPack *pack, MapcPlace place);
