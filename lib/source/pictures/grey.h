// Pictures that are read for their brightness: masks, density and elevation.
#pragma once

#include "model/surface.h"
#include "source/pictures/picture.h"

// The weights of ITU-R 601, rounded as Pillow rounds them, so that scripts see the same greys.
static inline uint32_t grey_of(uint32_t color) {
    uint32_t red = color >> 16 & 0xff;
    uint32_t green = color >> 8 & 0xff;
    uint32_t blue = color & 0xff;
    return (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >> 16;
}

// A full map that is 1 where the picture is bright and not transparent, and 0 elsewhere.
RunMap grey_mask(Arena *arena, Arena *scratch, const Picture *picture, Diagnostics *diags);

typedef enum { GREY_AS_IS, GREY_WEIGHT, GREY_INVERTED_WEIGHT } GreyUse; // no weight is 0

// A picture with more pixels than this is thinned evenly, so that it cannot fill the memory.
enum { MAX_FIELD_PIXELS = 1 << 25 };

// Stretches the picture over the canvas, each pixel taking the nearest one.
Density grey_field(Arena *arena, Arena *scratch, const Picture *picture, GreyUse use, Canvas canvas,
                   Diagnostics *diags);
