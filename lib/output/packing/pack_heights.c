// The elevation's samples as they are, in tiles that take as few bits as their relief needs.
#include "output/packing/columns.h"

_Static_assert((int)SAMPLE_UNIT == (int)GRID_UNIT && (int)FIXED_ONE == (int)GRID_STEPS_PER_METRE,
               "the samples' positions and their step go into the pack as they are");

enum { TILE_SAMPLES = PACK_TILE_SIDE * PACK_TILE_SIDE };

typedef struct {
    const SampleGrid *grid;
    size_t across; // tiles in a row
    Point first;   // the first column and row that any pixel reads
} TileSource;

static int32_t first_read(const SampleAxis *axis, int32_t side) {
    return axis->covered == side;
}

// What no pixel reads repeats its neighbor, and so costs no bits and is not the lowest.
static void read_tile(const TileSource *source, size_t tile, uint16_t *samples) {
    const SampleGrid *grid = source->grid;
    int32_t left = (int32_t)(tile % source->across) * PACK_TILE_SIDE;
    int32_t top = (int32_t)(tile / source->across) * PACK_TILE_SIDE;
    bool is_inside = left && left + PACK_TILE_SIDE <= grid->columns.count;
    for (int32_t y = top; y < top + PACK_TILE_SIDE; y++, samples += PACK_TILE_SIDE) {
        const uint16_t *row = sample_row(grid, MIN(MAX(y, source->first.y), grid->rows.count - 1));
        if (is_inside) {
            memcpy(samples, row + left, PACK_TILE_SIDE * sizeof *samples);
        }
        for (int32_t x = 0; !is_inside && x < PACK_TILE_SIDE; x++) {
            samples[x] = row[MIN(MAX(left + x, source->first.x), grid->columns.count - 1)];
        }
    }
}

static void put_bits(const uint16_t *samples, uint16_t low, uint32_t bits, uint64_t *words) {
    uint64_t word = 0;
    for (uint32_t i = 0, used = 0; i < TILE_SAMPLES; i++) {
        uint64_t rest = (uint64_t)(samples[i] - low);
        word |= rest << used;
        used += bits;
        if (used >= PACK_TILE_WORD_BITS) {
            *words++ = word;
            used -= PACK_TILE_WORD_BITS;
            word = rest >> (bits - used);
        }
    }
}

static void pack_tiles(Arena *arena, const TileSource *source, int32_t *fields,
                       PackColumns *columns) {
    size_t count = source->across * pack_tiles_along(source->grid->rows.count);
    uint16_t *lows = NEW_COLUMN(arena, columns->tile_low, uint16_t, count);
    uint32_t *at = NEW_COLUMN(arena, columns->tile_at, uint32_t, count + 1);
    uint16_t samples[TILE_SAMPLES];
    fields[GRID_LOWEST] = UINT16_MAX;
    for (size_t tile = 0; tile < count; tile++) {
        read_tile(source, tile, samples);
        uint16_t low = UINT16_MAX;
        uint16_t high = 0;
        for (size_t i = 0; i < TILE_SAMPLES; i++) {
            low = MIN(low, samples[i]);
            high = MAX(high, samples[i]);
        }
        uint32_t bits = 0;
        while ((high - low) >> bits) {
            bits++;
        }
        lows[tile] = low;
        at[tile + 1] = at[tile] + bits * PACK_TILE_WORDS_PER_BIT;
        fields[GRID_LOWEST] = MIN(fields[GRID_LOWEST], low);
        fields[GRID_HIGHEST] = MAX(fields[GRID_HIGHEST], high);
    }
    uint64_t *words = NEW_COLUMN(arena, columns->tile, uint64_t, at[count]);
    for (size_t tile = 0; tile < count; tile++) {
        uint32_t bits = (at[tile + 1] - at[tile]) / PACK_TILE_WORDS_PER_BIT;
        if (bits) {
            read_tile(source, tile, samples);
            put_bits(samples, lows[tile], bits, words + at[tile]);
        }
    }
}

void pack_heights(Arena *arena, Canvas canvas, const Elevation *elevation, PackColumns *columns) {
    const SampleGrid *grid = &elevation->grid;
    int32_t *fields = NEW_COLUMN(arena, columns->grid, int32_t, GRID_FIELD_COUNT);
    fields[GRID_COLUMNS] = grid->columns.count;
    fields[GRID_ROWS] = grid->rows.count;
    fields[GRID_BLENDS_X] = grid->columns.is_enlarged;
    fields[GRID_BLENDS_Y] = grid->rows.is_enlarged;
    fields[GRID_STEP] = (int32_t)elevation->step;
    fields[GRID_BASE] = elevation->base;
    columns->grid_x.items = (const uint32_t *)grid->columns.at;
    columns->grid_x.count = (size_t)canvas.width;
    columns->grid_y.items = (const uint32_t *)grid->rows.at;
    columns->grid_y.count = (size_t)canvas.height;
    Point first = {first_read(&grid->columns, canvas.width),
                   first_read(&grid->rows, canvas.height)};
    pack_tiles(arena, &(TileSource){grid, pack_tiles_along(grid->columns.count), first}, fields,
               columns);
}
