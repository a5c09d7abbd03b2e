// Which tiles a view should have. The tiles of level n have a step of 2 to the n.
#pragma once

#include "mapc/runtime/tiles.h"

typedef struct {
    MapcInfo map;
    int32_t side;
    int32_t top; // the level at which one tile holds the whole map
} TileGrid;

typedef struct {
    int32_t level, column, row;
} TileKey;

// Its columns go on across the seam.
typedef struct {
    TileKey first;
    int32_t columns, rows;
} TileRange;

enum { MOST_TILE_RANGES = 7 };

typedef struct {
    MapcTileView view;
    bool coarsened;
    TileRange shown;

    // In the order to decode them. They may overlap, and together they fit into the slots.
    TileRange wanted[MOST_TILE_RANGES];
    uint32_t wanted_count;
} TilePlan;

TileGrid mapc__tile_grid(MapcInfo map, int32_t side);

// Of all levels.
uint64_t mapc__tile_total(const TileGrid *grid);

// The pixel is on the map, or beside one that wraps.
TileKey mapc__tile_key_at(const TileGrid *grid, int32_t level, int64_t x, int64_t y);

MapcBox mapc__tile_box(const TileGrid *grid, TileKey key);

static inline uint64_t tile_range_size(TileRange range) {
    return (uint64_t)range.columns * (uint64_t)range.rows;
}

TileKey mapc__tile_range_key(const TileGrid *grid, TileRange range, uint64_t nth);

// `last` tells how the view is moving. It is all zeroes at first.
TilePlan mapc__tile_plan(const TileGrid *grid, uint32_t slots, MapcTileView view,
                         const TilePlan *last);
