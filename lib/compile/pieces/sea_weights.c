// Weights for the sea, which make its locations smaller along coasts than in the open ocean.
#include "compile/pieces/steps.h"

enum {
    USUAL_WIDTH = 70,     // of a sea location without a count: 12 times 400 pixels, as in quotas.c
    BLOCKS_PER_WIDTH = 4, // distances are measured on a grid, since sizes need only change slowly
    SIDE_STEP = 5,        // 7 / 5 is close to the square root of two
    CORNER_STEP = 7,
    COASTAL = 2 * SIDE_STEP, // half a width: up to here a location touches the coast
    OPEN = 12 * SIDE_STEP,   // three widths, so that sizes grow over a few locations
    OPEN_WEIGHT = 64,        // the most of which four times, the coast's weight, about fits a byte
};

typedef struct {
    int32_t columns, rows;
    bool wrap;
    uint8_t *distances; // from the coast, up to OPEN
} Blocks;

static uint8_t *block_row(const Blocks *blocks, int32_t row) {
    return blocks->distances + (size_t)row * (size_t)blocks->columns;
}

static int32_t distance_at(const Blocks *blocks, const uint8_t *row, int32_t column) {
    bool inside = column >= 0 && column < blocks->columns;
    return inside || blocks->wrap ? row[(column + blocks->columns) % blocks->columns] : OPEN;
}

// One half of a chamfer transform. `way` is 1 to go south and east, and -1 to go back.
static void sweep(const Blocks *blocks, int32_t way) {
    for (int32_t i = 0; i < blocks->rows; i++) {
        int32_t y = way > 0 ? i : blocks->rows - 1 - i;
        uint8_t *row = block_row(blocks, y);
        const uint8_t *before = i ? block_row(blocks, y - way) : row;
        // It runs on past the seam for as far as a coast is felt.
        for (int32_t j = 0; j < blocks->columns + (blocks->wrap ? OPEN / SIDE_STEP : 0); j++) {
            int32_t x = way > 0 ? j % blocks->columns : blocks->columns - 1 - j % blocks->columns;
            int32_t side = MIN(distance_at(blocks, row, x - way), before[x]) + SIDE_STEP;
            int32_t corner =
                MIN(distance_at(blocks, before, x - 1), distance_at(blocks, before, x + 1));
            row[x] = (uint8_t)MIN(row[x], MIN(side, corner + CORNER_STEP));
        }
    }
}

Weights sea_weights(Arena *arena, const Pieces *pieces, uint32_t count) {
    const RunMap *map = &pieces->map;
    Canvas canvas = map->canvas;
    int64_t width = count ? floor_sqrt((int64_t)canvas.width * canvas.height / count) : USUAL_WIDTH;
    int32_t side = (int32_t)MAX(width / BLOCKS_PER_WIDTH, 2);
    Blocks blocks = {(canvas.width + side - 1) / side, (canvas.height + side - 1) / side,
                     canvas.wrap, NULL};
    size_t total = (size_t)blocks.columns * (size_t)blocks.rows;
    blocks.distances = memset(NEW_RAW(arena, uint8_t, total), OPEN, total);
    const uint8_t **rows = NEW_RAW(arena, const uint8_t *, (size_t)canvas.height);
    uint16_t *columns = NEW_RAW(arena, uint16_t, (size_t)canvas.width);
    for (int32_t x = 0; x < canvas.width; x++) {
        columns[x] = (uint16_t)(x / side);
    }
    for (int32_t y = 0; y < canvas.height; y++) {
        uint8_t *row = block_row(&blocks, y / side);
        rows[y] = row;
        FOR_RUNS (run, map, y) {
            if (pieces->items[run->value].is_large &&
                kind_is_ground(pieces->items[run->value].kind)) {
                memset(row + columns[run->x0], 0,
                       (size_t)(columns[run->x1 - 1] - columns[run->x0]) + 1);
            }
        }
    }
    sweep(&blocks, 1);
    sweep(&blocks, -1);
    // A location's width grows evenly with the distance, to twice that at the coast.
    for (size_t i = 0; i < total; i++) {
        int32_t span = OPEN - COASTAL;
        int32_t grown = span + MAX(blocks.distances[i] - COASTAL, 0);
        blocks.distances[i] =
            (uint8_t)MIN(4 * OPEN_WEIGHT * span * span / (grown * grown), UINT8_MAX);
    }
    return (Weights){{rows, columns}, side};
}
