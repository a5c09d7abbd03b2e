// Reads a PNG a row at a time, as runs of the colors that it stores: no gamma, no profile.
#pragma once

#include "base/diag.h"
#include "base/runmap.h"

enum {
    MAX_PIXELS = 1 << 29,
    PIXEL_RGB = 0xffffff,  // a run's value is 0xrrggbb,
    PIXEL_CLEAR = 1 << 24, // with this bit where it is fully transparent
};

typedef struct {
    const char *path;
    int32_t width, height;
    struct Decoder *decoder;
} Picture;

// Reads the header. The picture is closed with `arena`.
bool picture_open(Arena *arena, const char *path, Where wanted_by, Picture *picture,
                  Diagnostics *diags);

// The runs cover the row. Neighbors may be equal, where they differ only in ways that are dropped.
typedef void PictureRow(void *context, int32_t y, const Run *runs, uint32_t count);

// Calls `visit` for each row from the top. Only once for a picture, but on any thread.
bool picture_decode(Arena *scratch, const Picture *picture, PictureRow *visit, void *context,
                    Diagnostics *diags);
