#include "view/shapes.h"

#include <math.h>

static int32_t clip(float number, int32_t size) {
    return number < 0 ? 0 : number > (float)size ? size : (int32_t)number;
}

static float distance_to_segment(Vec2 spot, Vec2 from, Vec2 to) {
    Vec2 way = {to.x - from.x, to.y - from.y};
    Vec2 off = {spot.x - from.x, spot.y - from.y};
    float along =
        saturate((off.x * way.x + off.y * way.y) / (way.x * way.x + way.y * way.y + 1e-6F));
    off = (Vec2){off.x - along * way.x, off.y - along * way.y};
    return sqrtf(off.x * off.x + off.y * off.y);
}

void draw_line(MapcFrame frame, Vec2 from, Vec2 to, float radius, uint32_t color) {
    int32_t left = clip(fminf(from.x, to.x) - radius - 1, frame.width);
    int32_t right = clip(fmaxf(from.x, to.x) + radius + 2, frame.width);
    int32_t bottom = clip(fmaxf(from.y, to.y) + radius + 2, frame.height);
    for (int32_t y = clip(fminf(from.y, to.y) - radius - 1, frame.height); y < bottom; y++) {
        for (int32_t x = left; x < right; x++) {
            float distance =
                distance_to_segment((Vec2){(float)x + 0.5F, (float)y + 0.5F}, from, to);
            blend_pixel(frame, x, y, color, saturate(radius + 0.5F - distance));
        }
    }
}

// How far a pixel's middle lies outside the span, once that is narrowed by `inset` at both ends.
static float outside(int32_t pixel, float start, float size, float inset) {
    float distance = fabsf((float)pixel + 0.5F - start - size / 2) - size / 2 + inset;
    return distance > 0 ? distance : 0;
}

void draw_box(MapcFrame frame, Vec2 corner, Vec2 size, float rounding, uint32_t color) {
    int32_t right = clip(corner.x + size.x + 1, frame.width);
    int32_t bottom = clip(corner.y + size.y + 1, frame.height);
    for (int32_t y = clip(corner.y, frame.height); y < bottom; y++) {
        float down = outside(y, corner.y, size.y, rounding);
        for (int32_t x = clip(corner.x, frame.width); x < right; x++) {
            float across = outside(x, corner.x, size.x, rounding);
            blend_pixel(frame, x, y, color,
                        saturate(rounding + 0.5F - sqrtf(across * across + down * down)));
        }
    }
}

void draw_panel(MapcFrame frame, Vec2 corner, Vec2 size) {
    draw_box(frame, corner, size, 7, 0xf4141a22);
}

void tint_frame(MapcFrame frame, uint32_t color) {
    for (size_t i = 0; i < (size_t)frame.width * (size_t)frame.height; i++) {
        frame.pixels[i] = mix(frame.pixels[i], color, (color >> 24) + 1);
    }
}
