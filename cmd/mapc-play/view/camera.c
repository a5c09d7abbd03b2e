#include "view/camera.h"

#include <math.h>

#define MOST_ZOOM 12.0F // a location of one pixel is then large enough to click

// Keeps a view of `span` within `size`, or centers it if it is the larger.
static float confine(float middle, float span, float size) {
    return span >= size ? size / 2 : fminf(fmaxf(middle, span / 2), size - span / 2);
}

void camera_confine(Camera *camera) {
    float width = (float)camera->map.width;
    float height = (float)camera->map.height;
    float across = (float)camera->width / width;
    // A map that wraps always fills the width, so that no place shows twice.
    float least = camera->map.wrap ? across : fminf(across, (float)camera->height / height);
    camera->zoom = fmaxf(fminf(camera->zoom, MOST_ZOOM), least);
    Vec2 *middle = &camera->middle;
    middle->x = camera->map.wrap ? middle->x - floorf(middle->x / width) * width
                                 : confine(middle->x, (float)camera->width / camera->zoom, width);
    middle->y = confine(middle->y, (float)camera->height / camera->zoom, height);
}

void camera_pan(Camera *camera, float right, float down) {
    camera->middle.x += right / camera->zoom;
    camera->middle.y += down / camera->zoom;
    camera_confine(camera);
}

void camera_zoom(Camera *camera, float factor, Vec2 pivot) {
    Vec2 held = camera_to_map(camera, pivot);
    camera->zoom *= factor;
    camera_confine(camera);
    Vec2 slipped = camera_to_window(camera, held);
    camera_pan(camera, slipped.x - pivot.x, slipped.y - pivot.y);
}

Vec2 camera_to_map(const Camera *camera, Vec2 in_window) {
    return (Vec2){camera->middle.x + (in_window.x - (float)camera->width / 2) / camera->zoom,
                  camera->middle.y + (in_window.y - (float)camera->height / 2) / camera->zoom};
}

Vec2 camera_to_window(const Camera *camera, Vec2 on_map) {
    Vec2 near = nearest_copy(camera->map, on_map, camera->middle);
    return (Vec2){(near.x - camera->middle.x) * camera->zoom + (float)camera->width / 2,
                  (near.y - camera->middle.y) * camera->zoom + (float)camera->height / 2};
}

Vec2 nearest_copy(MapcInfo map, Vec2 spot, Vec2 other) {
    if (map.wrap) {
        spot.x -= roundf((spot.x - other.x) / (float)map.width) * (float)map.width;
    }
    return spot;
}

Vec2 map_between(MapcInfo map, Vec2 from, Vec2 to, float fraction) {
    to = nearest_copy(map, to, from);
    return (Vec2){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

Vec2 place_center(const MapcPack *pack, MapcPlace place) {
    MapcPoint center = mapc_center(pack, place);
    return (Vec2){(float)center.x + 0.5F, (float)center.y + 0.5F};
}
