// Reads a PNG or a BMP a row at a time, as runs of the colors that it stores: no gamma, no profile.
#pragma once

#include "base/limits.h"
#include "base/runmap.h"
#include "os/file.h"

enum {
    PIXEL_RGB = 0xffffff,  // a run's value is 0xrrggbb,
    PIXEL_CLEAR = 1 << 24, // with this bit where it is fully transparent
};

// The weights of ITU-R 601, rounded as Pillow rounds them, so that scripts see the same greys.
static inline uint32_t grey_of_channels(uint32_t red, uint32_t green, uint32_t blue) {
    return (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >> 16;
}

static inline uint32_t grey_of(uint32_t color) {
    return grey_of_channels(color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff);
}

// The runs cover the row. Neighbors may be equal, where they differ only in ways that are dropped.
typedef void PictureRow(void *context, int32_t y, const Run *runs, uint32_t count);

typedef struct {
    uint32_t backdrop; // 0xrrggbb to blend transparent pixels with, or NONE
    PictureRow *visit;
    void *context;
    bool is_deep; // only for a picture that is: the values are greys of 16 bits, and not colors
} PictureSink;

typedef struct Picture {
    const char *path;
    int32_t width, height;
    bool is_deep;          // it has 16 bits to a channel
    bool has_spare_thread; // to be decoded with. The caller may set it
    ReadableFile file;
    void *decoder; // of its format, as is the function
    bool (*decode)(Arena *scratch, const struct Picture *picture, PictureSink sink,
                   Diagnostics *diags);
} Picture;

// Reads the header. The picture is closed with `arena`.
bool picture_open(Arena *arena, const char *path, Where wanted_by, Picture *picture,
                  Diagnostics *diags);

// Calls `visit` for each row from the top. Only once for a picture, but on any thread.
static inline bool picture_decode(Arena *scratch, const Picture *picture, PictureRow *visit,
                                  void *context, Diagnostics *diags) {
    return picture->decode(scratch, picture, (PictureSink){NONE, visit, context, false}, diags);
}

// For each of `to` pixels, which of `from` lies under its middle.
uint16_t *stretch_axis(Arena *arena, int32_t from, int32_t to);

// The other way round: for each of `from` pixels, and for their end, the first of `to` that shows
// it or a later one.
int32_t *stretch_edges(Arena *arena, int32_t from, int32_t to);

// A full map, stretched over `canvas`.
RunMap stretch_runs(Arena *arena, Arena *scratch, const RunMap *map, Canvas canvas);
