// The height at a pixel, blended from a grid of samples just as the compiler does it for mountains.
#include "loaded.h"

enum { BLEND_SIZE = 3 };

// How much each of the samples from `first` on counts. Together they make GRID_UNIT.
typedef struct {
    uint32_t first;
    int64_t weights[BLEND_SIZE];
} HeightBlend;

// A quadratic B-spline. Position 0 is off the picture, and has the first sample alone.
static inline HeightBlend blend_at(uint32_t position, bool is_smooth) {
    HeightBlend blend = {0, {GRID_UNIT, 0, 0}};
    if (position) {
        uint32_t in = position % GRID_UNIT;
        blend.first = position / GRID_UNIT - 1;
        blend.weights[0] = is_smooth ? (GRID_UNIT - in) * (GRID_UNIT - in) / (2 * GRID_UNIT) : 0;
        blend.weights[2] = is_smooth ? in * in / (2 * GRID_UNIT) : 0;
        blend.weights[1] = GRID_UNIT - blend.weights[0] - blend.weights[2];
    }
    return blend;
}

static inline uint16_t read_sample(const PackColumns *columns, uint32_t x, uint32_t y) {
    size_t tile = y / PACK_TILE_SIDE * pack_tiles_along(columns->grid.items[GRID_COLUMNS]) +
                  x / PACK_TILE_SIDE;
    const uint32_t *at = &columns->tile_at.items[tile];
    uint32_t bits = (at[1] - at[0]) / PACK_TILE_WORDS_PER_BIT;
    if (!bits) {
        return columns->tile_low.items[tile];
    }
    uint32_t start = (y % PACK_TILE_SIDE * PACK_TILE_SIDE + x % PACK_TILE_SIDE) * bits;
    const uint64_t *word = &columns->tile.items[at[0] + start / PACK_TILE_WORD_BITS];
    uint32_t shift = start % PACK_TILE_WORD_BITS;
    uint64_t rest = word[0] >> shift;
    if (shift + bits > PACK_TILE_WORD_BITS) {
        rest |= word[1] << (PACK_TILE_WORD_BITS - shift);
    }
    return (uint16_t)(columns->tile_low.items[tile] + (rest & ((1U << bits) - 1)));
}

static inline int64_t blend_column(const PackColumns *columns, uint32_t x,
                                   const HeightBlend *down) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < BLEND_SIZE; i++) {
        sum += down->weights[i] ? down->weights[i] * read_sample(columns, x, down->first + i) : 0;
    }
    return sum;
}

// `value` is a sample times GRID_UNIT. Checking every sample against the range would slow opening
// down, so it is kept in the range here. All is whole numbers up to the division, which machines
// round alike.
static inline float metres_of(const int32_t *grid, int64_t value) {
    int64_t least = (int64_t)grid[GRID_LOWEST] * GRID_UNIT;
    int64_t most = (int64_t)grid[GRID_HIGHEST] * GRID_UNIT;
    value = value < least ? least : value > most ? most : value;
    int64_t steps =
        value * grid[GRID_STEP] / GRID_UNIT + (int64_t)grid[GRID_BASE] * GRID_STEPS_PER_METRE;
    return (float)((double)steps / GRID_STEPS_PER_METRE);
}

static int32_t nearest_on_map(int64_t at, int32_t side) {
    return (int32_t)(at < 0 ? 0 : at < side ? at : side - 1);
}

// Pixels side by side share most of their samples, so the latest columns are kept.
static void blend_row(const MapcPack *pack, MapcBox box, int64_t y, int32_t step, float *heights) {
    const PackColumns *columns = &pack->columns;
    const MapcInfo *info = &pack->info;
    const int32_t *grid = columns->grid.items;
    HeightBlend down =
        blend_at(columns->grid_y.items[nearest_on_map(y, info->height)], grid[GRID_BLENDS_Y]);
    enum { KEPT = 4 };
    uint32_t kept[KEPT] = {PACK_NONE, PACK_NONE, PACK_NONE, PACK_NONE};
    int64_t sums[KEPT] = {0};
    for (int64_t x = box.x; x < (int64_t)box.x + box.width; x += step) {
        int32_t column = info->wrap ? column_of(info, x) : nearest_on_map(x, info->width);
        HeightBlend across = blend_at(columns->grid_x.items[column], grid[GRID_BLENDS_X]);
        int64_t sum = 0;
        for (uint32_t i = 0, at = across.first; i < BLEND_SIZE; i++, at++) {
            if (across.weights[i] && kept[at % KEPT] != at) {
                kept[at % KEPT] = at;
                sums[at % KEPT] = blend_column(columns, at, &down);
            }
            sum += across.weights[i] * sums[at % KEPT];
        }
        *heights++ = metres_of(grid, sum / GRID_UNIT);
    }
}

bool mapc_has_heights(const MapcPack *pack) {
    return pack->columns.grid.count > 0;
}

MapcHeightRange mapc_height_range(const MapcPack *pack) {
    const int32_t *grid = pack->columns.grid.items;
    return grid ? (MapcHeightRange){metres_of(grid, 0), metres_of(grid, INT64_MAX)}
                : (MapcHeightRange){0, 0};
}

void mapc_heights(const MapcPack *pack, MapcBox box, int32_t step, float *heights, size_t stride) {
    for (int64_t row = 0; step > 0 && box.width > 0 && row * step < box.height; row++) {
        float *out = heights + (size_t)row * stride;
        if (mapc_has_heights(pack)) {
            blend_row(pack, box, box.y + row * step, step, out);
            continue;
        }
        for (int64_t x = 0; x < box.width; x += step) {
            *out++ = 0;
        }
    }
}

float mapc_height_at(const MapcPack *pack, int32_t x, int32_t y) {
    float height = 0;
    mapc_heights(pack, (MapcBox){x, y, 1, 1}, 1, &height, 1);
    return height;
}
