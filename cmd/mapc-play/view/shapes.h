// Smooth-edged shapes, clipped to the frame. A color is 0xaarrggbb.
#pragma once

#include "view/camera.h"

#define OPAQUE 0xff000000U
#define COLOR_TEXT 0xfff2ead8U
#define COLOR_DIM 0xffa9b0b8U
#define COLOR_GOLD 0xffffd76aU
#define COLOR_DARK 0xff141a22U

// From `a` toward `b` by `share` out of 256.
static inline uint32_t mix(uint32_t a, uint32_t b, uint32_t share) {
    uint32_t ends = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share;
    uint32_t green = (a & 0xff00) * (256 - share) + (b & 0xff00) * share;
    return ((ends & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

static inline float saturate(float number) {
    return number < 0 ? 0 : number > 1 ? 1 : number;
}

// Whether `at` is in the frame, or within `margin` of it.
static inline bool frame_holds(MapcFrame frame, Vec2 at, float margin) {
    return at.x >= -margin && at.y >= -margin && at.x <= (float)frame.width + margin &&
           at.y <= (float)frame.height + margin;
}

static inline void blend_pixel(MapcFrame frame, int32_t x, int32_t y, uint32_t color, float cover) {
    if (cover > 0 && x >= 0 && y >= 0 && x < frame.width && y < frame.height) {
        uint32_t *pixel = &frame.pixels[(size_t)y * (size_t)frame.width + (size_t)x];
        *pixel = mix(*pixel, color, (uint32_t)(cover * (float)((color >> 24) + 1)));
    }
}

// With round ends, so that one of no length is a disc.
void draw_line(MapcFrame frame, Vec2 from, Vec2 to, float radius, uint32_t color);

void draw_box(MapcFrame frame, Vec2 corner, Vec2 size, float rounding, uint32_t color);

// A dark box to write on.
void draw_panel(MapcFrame frame, Vec2 corner, Vec2 size);

void tint_frame(MapcFrame frame, uint32_t color);
