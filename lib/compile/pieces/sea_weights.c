// Weights for the sea, which make its locations smaller along coasts than in the open ocean.
// Distances are measured on a grid of blocks, since sizes need only change slowly.
#include "compile/pieces/steps.h"

enum { SIDE_STEP = 5, CORNER_STEP = 7 }; // 7 / 5 is close to the square root of two

typedef struct {
    Canvas canvas;
    int32_t side, columns, rows;
    int32_t limit;   // of distances
    uint8_t *values; // distances at first, and weights in the end
} Blocks;

static size_t block_count(const Blocks *blocks) {
    return (size_t)blocks->columns * (size_t)blocks->rows;
}

static uint8_t *block_row(const Blocks *blocks, int32_t row) {
    return blocks->values + (size_t)row * (size_t)blocks->columns;
}

static uint8_t distance_at(const Blocks *blocks, const uint8_t *row, int32_t column) {
    column = canvas_column((Canvas){blocks->columns, .wrap = blocks->canvas.wrap}, column);
    return column >= 0 && column < blocks->columns ? row[column] : (uint8_t)blocks->limit;
}

static inline uint8_t nearest_of(uint8_t own, uint8_t above, uint8_t west, uint8_t east) {
    uint8_t by_side = (uint8_t)(above + SIDE_STEP);
    uint8_t by_corner = (uint8_t)(MIN(west, east) + CORNER_STEP);
    uint8_t nearest = MIN(by_side, by_corner);
    return MIN(own, nearest);
}

static void step_from_row(Blocks blocks, const uint8_t *restrict before, uint8_t *restrict row) {
    for (int32_t x = 1; x < blocks.columns - 1; x++) {
        row[x] = nearest_of(row[x], before[x], before[x - 1], before[x + 1]);
    }
    for (int32_t x = 0; x < blocks.columns; x += MAX(blocks.columns - 1, 1)) {
        row[x] = nearest_of(row[x], before[x], distance_at(&blocks, before, x - 1),
                            distance_at(&blocks, before, x + 1));
    }
}

// It runs on past the seam for as far as distances count.
static void step_along_row(Blocks blocks, uint8_t *row, int32_t way) {
    int32_t last = blocks.limit;
    int32_t left = blocks.columns + (blocks.canvas.wrap ? blocks.limit / SIDE_STEP : 0);
    for (; left > 0; left -= blocks.columns) {
        int32_t x = way > 0 ? 0 : blocks.columns - 1;
        for (int32_t i = MIN(left, blocks.columns); i > 0; i--, x += way) {
            last = MIN(row[x], last + SIDE_STEP);
            row[x] = (uint8_t)last;
        }
    }
}

// One half of a chamfer transform. `way` is 1 to go south and east, and -1 to go back.
static void sweep(Blocks blocks, int32_t way) {
    for (int32_t i = 0; i < blocks.rows; i++) {
        int32_t y = way > 0 ? i : blocks.rows - 1 - i;
        if (i) {
            step_from_row(blocks, block_row(&blocks, y - way), block_row(&blocks, y));
        }
        step_along_row(blocks, block_row(&blocks, y), way);
    }
}

static Blocks coast_distances(Arena *arena, const Pieces *pieces, int32_t side, int32_t limit) {
    Canvas canvas = pieces->map.canvas;
    Blocks blocks = {canvas, side, (canvas.width + side - 1) / side,
                     (canvas.height + side - 1) / side, .limit = limit};
    blocks.values = NEW_RAW(arena, uint8_t, block_count(&blocks));
    bool *is_coast = NEW_RAW(arena, bool, pieces->count);
    FOR_EACH (piece, *pieces) {
        is_coast[piece->index] = piece->is_large && kind_is_ground(piece->kind);
    }
    // How many runs of ground start in each block of a row, less those that end before it.
    int32_t *starts = NEW(arena, int32_t, (size_t)blocks.columns + 1);
    for (int32_t row = 0; row < blocks.rows; row++) {
        for (int32_t y = row * side; y < MIN((row + 1) * side, canvas.height); y++) {
            FOR_RUNS (run, &pieces->map, y) {
                starts[run->x0 / side] += is_coast[run->value];
                starts[(run->x1 - 1) / side + 1] -= is_coast[run->value];
            }
        }
        uint8_t *values = block_row(&blocks, row);
        for (int32_t x = 0, runs = 0, columns = blocks.columns; x < columns; x++) {
            runs += starts[x];
            starts[x] = 0;
            values[x] = runs ? 0 : (uint8_t)limit;
        }
    }
    sweep(blocks, 1);
    sweep(blocks, -1);
    return blocks;
}

static Weights weights_of(Arena *arena, const Blocks *blocks, int32_t band_width,
                          const uint8_t *depths) {
    const uint8_t **rows = NEW_RAW(arena, const uint8_t *, (size_t)blocks->canvas.height);
    uint16_t *columns = NEW_RAW(arena, uint16_t, (size_t)blocks->canvas.width);
    for (int32_t x = 0; x < blocks->canvas.width; x++) {
        columns[x] = (uint16_t)(x / blocks->side);
    }
    for (int32_t y = 0; y < blocks->canvas.height; y++) {
        rows[y] = block_row(blocks, y / blocks->side);
    }
    SeaBlocks sea = {blocks->side, blocks->columns, blocks->rows, band_width, depths};
    Weights weights = weights_of_density(arena, (Density){rows, columns}, blocks->canvas);
    weights.blocks = arena_copy(arena, &sea, 1, sizeof sea);
    return weights;
}

// A location's width grows evenly with the distance, to twice that at the coast.
static Weights graded_weights(Arena *arena, const Pieces *pieces, uint32_t count) {
    enum {
        USUAL_WIDTH = 70, // of a sea location without a count: 12 times 400 pixels
        BLOCKS_PER_WIDTH = 4,
        COASTAL = 2 * SIDE_STEP, // half a width: up to here a location touches the coast
        OPEN = 12 * SIDE_STEP,   // three widths, so that sizes grow over a few locations
        OPEN_WEIGHT = 64, // the most of which four times, the coast's weight, about fits a byte
    };
    Canvas canvas = pieces->map.canvas;
    int64_t width = count ? floor_sqrt((int64_t)canvas.width * canvas.height / count) : USUAL_WIDTH;
    Blocks blocks = coast_distances(arena, pieces, (int32_t)MAX(width / BLOCKS_PER_WIDTH, 2), OPEN);
    for (size_t i = 0; i < block_count(&blocks); i++) {
        int32_t span = OPEN - COASTAL;
        int32_t grown = span + MAX(blocks.values[i] - COASTAL, 0);
        blocks.values[i] = (uint8_t)MIN(4 * OPEN_WEIGHT * span * span / (grown * grown), UINT8_MAX);
    }
    return weights_of(arena, &blocks, 0, NULL);
}

enum {
    BAND_PERCENT = 76,     // of a coastal location's width, so that the band is one location deep
    ROUNDING_PERCENT = 90, // of the band's width: the radius of the tightest bend of open water
    FURTHEST = 40 * SIDE_STEP,
    MOST_BLOCKS = 600000,
};

// The band's width in steps, such that `count` locations come out as wide as it wants them.
static int32_t band_for_count(const Blocks *blocks, uint32_t count, int64_t ratio) {
    int64_t at[FURTHEST + 1] = {0};
    for (size_t i = 0; i < block_count(blocks); i++) {
        at[blocks->values[i]]++;
    }
    int64_t mass = 100 * ((int64_t)block_count(blocks) - at[0]);
    for (int64_t steps = 1; steps < FURTHEST / 4; steps++) {
        mass += (ratio - 100) * at[steps];
        int64_t width = 100 * steps / BAND_PERCENT;
        if (steps >= SIDE_STEP && width * width * ratio * count >= mass * SIDE_STEP * SIDE_STEP) {
            return (int32_t)steps;
        }
    }
    return FURTHEST / 4;
}

enum { BLUR_REACH = 2, BLUR_SPAN = 2 * BLUR_REACH + 1 };

// With the weights 1 4 6 4 1.
static void blend_lines(const uint8_t *const lines[BLUR_SPAN], int32_t count,
                        uint8_t *restrict blend) {
    for (int32_t x = 0; x < count; x++) {
        blend[x] = (uint8_t)((lines[0][x] + 4 * (lines[1][x] + lines[3][x]) + 6 * lines[2][x] +
                              lines[4][x] + 8) /
                             16);
    }
}

static void blur(Arena *arena, Blocks blocks) {
    Canvas size = {blocks.columns, blocks.rows, blocks.canvas.wrap};
    Blocks across = blocks;
    across.values = NEW_RAW(arena, uint8_t, block_count(&blocks));
    uint8_t *line = NEW_RAW(arena, uint8_t, (size_t)size.width + 2 * BLUR_REACH);
    const uint8_t *lines[BLUR_SPAN] = {line, line + 1, line + 2, line + 3, line + 4};
    for (int32_t y = 0; y < size.height; y++) {
        const uint8_t *row = block_row(&blocks, y);
        memcpy(line + BLUR_REACH, row, (size_t)size.width);
        for (int32_t i = 0; i < BLUR_REACH; i++) {
            line[i] = row[MAX(canvas_column(size, i - BLUR_REACH), 0)];
            line[size.width + BLUR_REACH + i] =
                row[MIN(canvas_column(size, size.width + i), size.width - 1)];
        }
        blend_lines(lines, size.width, block_row(&across, y));
    }
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t i = 0; i < BLUR_SPAN; i++) {
            lines[i] = block_row(&across, MIN(MAX(y + i - BLUR_REACH, 0), size.height - 1));
        }
        blend_lines(lines, size.width, block_row(&blocks, y));
    }
}

// Open water is what a disc can sweep without coming within `width` of land, so it has no horns and
// enters no narrow sea. Returns the distances from where the disc's middle can be.
static Blocks open_distances(Arena *arena, Blocks coast, int32_t width, int32_t radius) {
    Blocks open = coast;
    open.values = NEW_RAW(arena, uint8_t, block_count(&coast));
    for (size_t i = 0; i < block_count(&coast); i++) {
        open.values[i] = coast.values[i] >= width + radius ? 0 : FURTHEST;
    }
    sweep(open, 1);
    sweep(open, -1);
    return open;
}

static uint8_t *band_depths(Arena *arena, Blocks open, int32_t radius) {
    enum { DEPTH_PER_STEP = 6 };
    Blocks depths = open;
    depths.values = NEW_RAW(arena, uint8_t, block_count(&open));
    for (size_t i = 0; i < block_count(&open); i++) {
        int32_t depth = BAND_EDGE + DEPTH_PER_STEP * (open.values[i] - radius) - 1;
        depths.values[i] = (uint8_t)MIN(MAX(depth, 0), UINT8_MAX);
    }
    blur(arena, depths);
    return depths.values;
}

// The band has the plain weight, and up to twice that where open water is far: in gulfs, in narrow
// seas and among islands. Open water is lighter than the band's mean by `ratio`.
static Weights band_weights(Arena *arena, Blocks coast, int32_t width, int64_t ratio) {
    int32_t radius = width * ROUNDING_PERCENT / 100;
    Blocks open = open_distances(arena, coast, width, radius);
    const uint8_t *depths = band_depths(arena, open, radius);
    int64_t most_extra = (PLAIN_WEIGHT - 1) * MIN(ratio - 100, 200) / 200;
    uint8_t weight_at[FURTHEST + 1];
    for (int32_t steps = 0; steps <= FURTHEST; steps++) {
        int32_t beyond = MIN(MAX(steps - radius - width / 2, 0), 3 * width / 2);
        weight_at[steps] = (uint8_t)(PLAIN_WEIGHT + most_extra * beyond / (3 * width / 2));
    }
    int64_t sum = PLAIN_WEIGHT;
    int64_t count = 1;
    for (size_t i = 0; i < block_count(&open); i++) {
        bool is_band = coast.values[i] && depths[i] >= BAND_EDGE;
        sum += is_band ? weight_at[open.values[i]] : 0;
        count += is_band;
    }
    uint8_t light = (uint8_t)MAX(round_div(100 * sum, ratio * count), 1);
    for (size_t i = 0; i < block_count(&open); i++) {
        open.values[i] = depths[i] >= BAND_EDGE ? weight_at[open.values[i]] : light;
    }
    return weights_of(arena, &open, width * open.side / SIDE_STEP, depths);
}

Weights weigh_sea(Arena *arena, const MapFile *map, const Pieces *pieces) {
    enum { BLOCKS_PER_WIDTH = 8 };
    uint32_t count = map->counts[KIND_SEA];
    int64_t ratio = coast_ratio(map->sea_coast, map_has_rules_2(map));
    if (!ratio) {
        return graded_weights(arena, pieces, count);
    }
    int64_t pixels[KIND_COUNT] = {0};
    FOR_EACH (piece, *pieces) {
        pixels[piece->kind] += piece->pixels;
    }
    if (ratio == 100 || !pixels[KIND_SEA]) {
        return (Weights){0};
    }
    Canvas canvas = pieces->map.canvas;
    int64_t width =
        floor_sqrt(count ? pixels[KIND_SEA] / count : usual_size(map, pixels[KIND_LAND], KIND_SEA));
    int64_t least_side = floor_sqrt((int64_t)canvas.width * canvas.height / MOST_BLOCKS) + 1;
    int32_t side = (int32_t)MAX(width / BLOCKS_PER_WIDTH, MAX(least_side, 2));
    Blocks coast = coast_distances(arena, pieces, side, FURTHEST);
    int32_t band = count ? band_for_count(&coast, count, ratio)
                         : (int32_t)MAX(width * BAND_PERCENT * SIDE_STEP / (100 * side), SIDE_STEP);
    return band_weights(arena, coast, band, ratio);
}
