#include "source/grey.h"

// The weights of ITU-R 601, rounded as Pillow rounds them, so that scripts see the same greys.
static uint32_t luma(uint32_t color) {
    uint32_t red = color >> 16 & 0xff;
    uint32_t green = color >> 8 & 0xff;
    uint32_t blue = color & 0xff;
    return (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >> 16;
}

typedef struct {
    Arena *arena;
    RunMap map;
} Mask;

static void add_mask_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    (void)y;
    Mask *mask = context;
    for (uint32_t i = 0; i < count; i++) {
        bool bright = !(runs[i].value & PIXEL_CLEAR) && luma(runs[i].value) > 127;
        runmap_add(mask->arena, &mask->map, runs[i].x0, runs[i].x1, bright);
    }
    runmap_end_row(&mask->map);
}

RunMap grey_mask(Arena *arena, Arena *scratch, const Picture *picture, Diagnostics *diags) {
    Canvas canvas = {picture->width, picture->height, false};
    Mask mask = {arena, runmap_begin(arena, canvas, 0, canvas.height, 8 * (uint32_t)canvas.height)};
    picture_decode(scratch, picture, add_mask_row, &mask, diags);
    return mask.map;
}

typedef struct {
    uint8_t *weights;
    size_t width;
    bool invert;
} Weights;

static void add_density_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    const Weights *weights = context;
    uint8_t *row = weights->weights + (size_t)y * weights->width;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t grey = weights->invert ? 255 - luma(runs[i].value) : luma(runs[i].value);
        memset(row + runs[i].x0, (int)MAX(grey, 1), (size_t)(runs[i].x1 - runs[i].x0));
    }
}

// For each of `to` pixels, which of `from` lies under its middle. The steps are summed one by one,
// as in Pillow's NEAREST, since that decides the middles that fall on an edge.
static uint16_t *stretch(Arena *arena, int32_t from, int32_t to) {
    uint16_t *nearest = NEW_RAW(arena, uint16_t, (size_t)to);
    double step = (double)from / to;
    double middle = step / 2;
    for (int32_t i = 0; i < to; i++) {
        nearest[i] = (uint16_t)MIN((int32_t)middle, from - 1);
        middle += step;
    }
    return nearest;
}

Density grey_density(Arena *arena, Arena *scratch, const Picture *picture, bool invert,
                     Canvas canvas, Diagnostics *diags) {
    size_t width = (size_t)picture->width;
    Weights weights = {NEW_RAW(arena, uint8_t, width * (size_t)picture->height), width, invert};
    if (!picture_decode(scratch, picture, add_density_row, &weights, diags)) {
        return (Density){0};
    }
    const uint8_t **rows = NEW_RAW(arena, const uint8_t *, (size_t)canvas.height);
    const uint16_t *nearest = stretch(scratch, picture->height, canvas.height);
    for (int32_t y = 0; y < canvas.height; y++) {
        rows[y] = weights.weights + nearest[y] * width;
    }
    return (Density){rows, stretch(arena, picture->width, canvas.width)};
}
