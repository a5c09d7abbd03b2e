#include "view/shallows.h"

#include "rules/schema.h"

#include <stdlib.h>

enum {
    MOST_CELLS = 1 << 22, // 4 MB on any map: a soft glow needs no detail
    SIDE_FALL = 15,       // from cell to cell, so the glow is 17 cells wide
    CORNER_FALL = 21,     // the same times the root of 2
};

static bool mark_ground(Shallows *shallows, const MapcPack *pack) {
    int32_t width = shallows->width;
    uint32_t *row = malloc((size_t)width * sizeof *row);
    if (!row) {
        return false;
    }
    uint8_t *cell = shallows->nearness;
    for (int32_t y = 0; y < shallows->height; y++) {
        mapc_decode_sampled(pack, (MapcBox){0, y * shallows->step, width, 1}, shallows->step, row,
                            (size_t)width);
        for (int32_t x = 0; x < width; x++) {
            *cell++ = is_water(location_kind(pack, row[x])) ? 0 : UINT8_MAX;
        }
    }
    free(row);
    return true;
}

static uint8_t cell_at(const Shallows *shallows, int32_t x, int32_t y) {
    if (x < 0 || x >= shallows->width) {
        x = shallows->wrap ? (x + shallows->width) % shallows->width
            : x < 0        ? 0
                           : shallows->width - 1;
    }
    y = y < 0 ? 0 : y >= shallows->height ? shallows->height - 1 : y;
    return shallows->nearness[y * shallows->width + x];
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// One pass of a chamfer distance transform: `way` is 1 for downward and -1 for upward.
static void sweep(Shallows *shallows, int32_t way) {
    for (int32_t y = way > 0 ? 0 : shallows->height - 1; y >= 0 && y < shallows->height; y += way) {
        for (int32_t x = way > 0 ? 0 : shallows->width - 1; x >= 0 && x < shallows->width;
             x += way) {
            int side = larger(cell_at(shallows, x - way, y), cell_at(shallows, x, y - way));
            int corner =
                larger(cell_at(shallows, x - 1, y - way), cell_at(shallows, x + 1, y - way));
            uint8_t *cell = &shallows->nearness[y * shallows->width + x];
            *cell = (uint8_t)larger(*cell, larger(side - SIDE_FALL, corner - CORNER_FALL));
        }
    }
}

Shallows *shallows_create(const MapcPack *pack) {
    MapcInfo map = mapc_info(pack);
    int32_t step = 2;
    while ((int64_t)(map.width / step) * (map.height / step) > MOST_CELLS) {
        step++;
    }
    int32_t width = (map.width + step - 1) / step;
    int32_t height = (map.height + step - 1) / step;
    Shallows *shallows = calloc(1, sizeof *shallows + (size_t)width * (size_t)height);
    if (!shallows) {
        return NULL;
    }
    *shallows = (Shallows){.width = width, .height = height, .step = step, .wrap = map.wrap};
    if (!mark_ground(shallows, pack)) {
        free(shallows);
        return NULL;
    }
    sweep(shallows, 1);
    sweep(shallows, -1);
    return shallows;
}

uint8_t shallows_at(const Shallows *shallows, int32_t x, int32_t y) {
    int32_t step = shallows->step;
    int32_t column = x / step;
    int32_t row = y / step;
    int32_t right = x % step;
    int32_t down = y % step;
    int32_t above = cell_at(shallows, column, row) * (step - right) +
                    cell_at(shallows, column + 1, row) * right;
    int32_t below = cell_at(shallows, column, row + 1) * (step - right) +
                    cell_at(shallows, column + 1, row + 1) * right;
    return (uint8_t)((above * (step - down) + below * down) / (step * step));
}
