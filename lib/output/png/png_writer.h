// Writes a PNG a band of rows at a time, on threads, so that the whole raster is never in memory.
#pragma once

#include "base/file_parts.h"
#include "base/runmap.h"
#include "os/memo.h"

// The rows `top` to `bottom` - 1 of a picture.
typedef struct {
    int32_t top, bottom;
    uint8_t *pixels;
    size_t stride;
} Band;

static inline uint8_t *band_row(Band band, int32_t y) {
    return band.pixels + (size_t)(y - band.top) * band.stride;
}

typedef struct {
    int32_t width, height;
    const uint32_t *palette; // 0xrrggbb. With one, a pixel is an index; without, three bytes of RGB
    uint32_t palette_size;   // up to 256
    // Sets every pixel of the band. Several threads call it at once.
    void (*paint)(const void *context, Band band, Arena *scratch);
    const void *context;
    bool is_deep_grey; // a pixel is two bytes, the higher first
    // To keep bands from round to round: a memo, and a hash of all that those rows depend on.
    Memo *memo;
    uint64_t (*hash)(const void *context, int32_t top, int32_t bottom);
} PngImage;

// The bytes depend on the pixels alone. With a memo, they last as long as its round.
FileParts png_encode(Arena *arena, const PngImage *picture, int threads);

// An RGB picture of a full map whose values are indexes of `count` colors. `memo` may be NULL.
FileParts png_encode_runs(Arena *arena, const RunMap *map, const uint32_t *colors, uint32_t count,
                          int threads, Memo *memo);

// For a picture's `hash`: some rows of a full map, whose values are indexes of hashes in `looks`.
uint64_t png_hash_runs(const RunMap *map, const uint64_t *looks, int32_t top, int32_t bottom,
                       uint64_t seed);
