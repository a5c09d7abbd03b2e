// The map is drawn in square tiles, which are made anew for each power of two of the zoom.
#ifndef GODOT_DRAW_TILE_H
#define GODOT_DRAW_TILE_H

#include <math.h>

#include "mapc/pack.h"

enum {
    TILE_SIZE = 256,  // in texels. The add-on's scripts and shaders count on both
    TILE_MARGIN = 16, // how far what lies outside a tile can show in it
};

// A square of texels on the map. On a map that wraps, it may lie any number of widths away.
typedef struct TexelSquare {
    double x, y; // its corner, in the map's pixels
    double step; // the pixels to a texel
    int32_t size;
} TexelSquare;

static inline TexelSquare square_grown(TexelSquare square, int32_t texels) {
    double pixels = texels * square.step;
    return (TexelSquare){square.x - pixels, square.y - pixels, square.step,
                         square.size + 2 * texels};
}

// The copies of the map that a square meets. Copy n starts at n times the map's width.
typedef struct MapCopies {
    int64_t first, last;
} MapCopies;

static inline MapCopies copies_under(MapcInfo info, TexelSquare square) {
    if (!info.wrap) {
        return (MapCopies){0, 0};
    }
    return (MapCopies){(int64_t)floor(square.x / info.width),
                       (int64_t)floor((square.x + square.size * square.step) / info.width)};
}

// The same square, as that copy of the map sees it.
static inline TexelSquare square_on_copy(MapcInfo info, TexelSquare square, int64_t copy) {
    square.x -= (double)copy * info.width;
    return square;
}

// The pixel that holds a point, however far off it is.
static inline MapcPoint pixel_under(MapcInfo info, double x, double y) {
    if (info.wrap && (x < 0 || x >= info.width)) {
        x = fmod(floor(x), info.width);
    } else {
        x = x < 0 ? -1 : x > info.width ? info.width : x;
    }
    return (MapcPoint){(int32_t)x, y < 0 ? -1 : y > info.height ? info.height : (int32_t)y};
}

static inline bool kind_is_water(MapcKind kind) {
    return kind == MAPC_SEA || kind == MAPC_LAKE;
}

static inline bool is_ground(const MapcPack *pack, MapcPlace location) {
    MapcKind kind = mapc_kind(pack, location);
    return kind == MAPC_LAND || kind == MAPC_IMPASSABLE;
}

#endif
