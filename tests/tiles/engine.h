// Stands in for an engine: it keeps a copy of every tile, from `came` and `went` alone, and fails
// the test if a frame breaks a promise. All that these return lasts as long as the test.
#pragma once

#include "play/play.h"

#include <pthread.h>

typedef struct {
    const MapcPack *pack;
    MapcInfo map;
    uint32_t *pixels; // the whole map, from mapc_decode()
    MapcTiles *tiles;
    MapcTileUsage usage;
    MapcTile *copies; // by slot; a step of 0 is none
} Engine;

const MapcPack *land_pack(int32_t width, int32_t height, bool wrap);

// A budget with room for exactly so many tiles.
MapcTileOptions room_for(uint32_t slots, int32_t side, uint32_t threads);

MapcTiles *open_tiles(const MapcPack *pack, MapcTileOptions options);
Engine *open_engine(const MapcPack *pack, MapcTileOptions options);
MapcTileFrame engine_show(Engine *engine, MapcTileView view);

// What mapc_decode() gave for any pixel.
uint32_t engine_pixel(const Engine *engine, int64_t x, int64_t y);

// Makes decoding as slow as can be: while it is closed, no other thread finishes a tile.
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t owner;
    bool closed;
    uint32_t held, passed_by_owner; // tiles
} Gate;

// It starts closed. Open it before the test ends.
Gate *add_gate(MapcTileOptions *options);
void gate_await(Gate *gate, uint32_t held);
void gate_open(Gate *gate);
