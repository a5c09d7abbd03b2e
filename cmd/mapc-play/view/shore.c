#include "view/shore.h"

#include "rules/schema.h"

#include <stdlib.h>

enum { MOST_CELLS = 1 << 22, SIDE_FALL = 15, CORNER_FALL = 21 };

static bool wet(const MapcPack *pack, uint32_t index) {
    return is_water(mapc_kind(pack, mapc_place(pack, MAPC_LOCATION, index)));
}

static bool mark_ground(Shore *shore, const MapcPack *pack) {
    int32_t width = mapc_info(pack).width;
    uint32_t *row = malloc((size_t)width * sizeof *row);
    if (!row) {
        return false;
    }
    uint8_t *cell = shore->nearness;
    for (int32_t y = 0; y < shore->height; y++) {
        mapc_decode(pack, (MapcBox){0, y * shore->step, width, 1}, row, (size_t)width);
        for (int32_t x = 0; x < shore->width; x++) {
            *cell++ = wet(pack, row[x * shore->step]) ? 0 : UINT8_MAX;
        }
    }
    free(row);
    return true;
}

static uint8_t cell_at(const Shore *shore, int32_t x, int32_t y) {
    if (x < 0 || x >= shore->width) {
        x = shore->wrap ? (x + shore->width) % shore->width : x < 0 ? 0 : shore->width - 1;
    }
    y = y < 0 ? 0 : y >= shore->height ? shore->height - 1 : y;
    return shore->nearness[y * shore->width + x];
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// One pass of a chamfer distance transform: `way` is 1 for downward and -1 for upward.
static void sweep(Shore *shore, int32_t way) {
    for (int32_t y = way > 0 ? 0 : shore->height - 1; y >= 0 && y < shore->height; y += way) {
        for (int32_t x = way > 0 ? 0 : shore->width - 1; x >= 0 && x < shore->width; x += way) {
            int side = larger(cell_at(shore, x - way, y), cell_at(shore, x, y - way));
            int corner = larger(cell_at(shore, x - 1, y - way), cell_at(shore, x + 1, y - way));
            uint8_t *cell = &shore->nearness[y * shore->width + x];
            *cell = (uint8_t)larger(*cell, larger(side - SIDE_FALL, corner - CORNER_FALL));
        }
    }
}

Shore *shore_measure(const MapcPack *pack) {
    MapcInfo map = mapc_info(pack);
    int32_t step = 2;
    while ((int64_t)(map.width / step) * (map.height / step) > MOST_CELLS) {
        step++;
    }
    int32_t width = (map.width + step - 1) / step;
    int32_t height = (map.height + step - 1) / step;
    Shore *shore = calloc(1, sizeof *shore + (size_t)width * (size_t)height);
    if (!shore) {
        return NULL;
    }
    *shore = (Shore){.width = width, .height = height, .step = step, .wrap = map.wrap};
    if (!mark_ground(shore, pack)) {
        free(shore);
        return NULL;
    }
    sweep(shore, 1);
    sweep(shore, -1);
    return shore;
}

uint8_t shore_at(const Shore *shore, int32_t x, int32_t y) {
    int32_t step = shore->step;
    int32_t column = x / step;
    int32_t row = y / step;
    int32_t right = x % step;
    int32_t down = y % step;
    int32_t above =
        cell_at(shore, column, row) * (step - right) + cell_at(shore, column + 1, row) * right;
    int32_t below = cell_at(shore, column, row + 1) * (step - right) +
                    cell_at(shore, column + 1, row + 1) * right;
    return (uint8_t)((above * (step - down) + below * down) / (step * step));
}
