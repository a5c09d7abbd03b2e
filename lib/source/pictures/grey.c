#include "source/pictures/grey.h"

typedef struct {
    Arena *arena;
    RunMap map;
} Mask;

static void add_mask_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    (void)y;
    Mask *mask = context;
    for (uint32_t i = 0; i < count; i++) {
        bool bright = !(runs[i].value & PIXEL_CLEAR) && grey_of(runs[i].value) > 127;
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
    uint8_t *greys;
    size_t width;
    const int32_t *columns, *rows; // from stretch_edges(), for the pixels that are kept
    GreyUse use;
} GreyField;

static void add_field_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    const GreyField *field = context;
    if (field->rows[y] == field->rows[y + 1]) {
        return;
    }
    uint8_t *row = field->greys + (size_t)field->rows[y] * field->width;
    uint32_t flip = field->use == GREY_INVERTED_WEIGHT ? 255 : 0;
    uint32_t least = field->use != GREY_AS_IS;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t grey = grey_of(runs[i].value) ^ flip;
        int32_t start = field->columns[runs[i].x0];
        memset(row + start, (int)MAX(grey, least), (size_t)(field->columns[runs[i].x1] - start));
    }
}

Density grey_field(Arena *arena, Arena *scratch, const Picture *picture, GreyUse use, Canvas canvas,
                   Diagnostics *diags) {
    int32_t width = MIN(picture->width, canvas.width);
    int32_t height = MIN(picture->height, canvas.height);
    while ((int64_t)width * height > MAX_FIELD_PIXELS) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    GreyField field = {NEW_RAW(arena, uint8_t, (size_t)width * (size_t)height), (size_t)width,
                       stretch_edges(scratch, picture->width, width),
                       stretch_edges(scratch, picture->height, height), use};
    if (!picture_decode(scratch, picture, add_field_row, &field, diags)) {
        return (Density){0};
    }
    const uint8_t **rows = NEW_RAW(arena, const uint8_t *, (size_t)canvas.height);
    const uint16_t *nearest = stretch_axis(scratch, height, canvas.height);
    for (int32_t y = 0; y < canvas.height; y++) {
        rows[y] = field.greys + nearest[y] * field.width;
    }
    return (Density){rows, stretch_axis(arena, width, canvas.width)};
}
