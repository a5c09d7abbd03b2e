// A fixed number of slots for tiles, found by key and given up in the order of their last use.
#pragma once

#include "tile_plan.h"

typedef enum { TILE_FREE, TILE_QUEUED, TILE_DECODING, TILE_DECODED } TileProgress;

typedef struct TileSlot {
    MapcTile tile;
    TileKey key;
    TileProgress progress;          // the only field that a decoding thread writes
    bool published;                 // an update has said that it came
    uint64_t wanted_at;             // the number of an update
    struct TileSlot *chained;       // the next in its bucket
    struct TileSlot *older, *newer; // in a ring of all slots
} TileSlot;

typedef struct {
    TileSlot *slots;
    TileSlot **buckets; // as many
    uint32_t count;
    TileSlot ring; // joins the ends: the oldest is `ring.newer`
} TileStore;

// `slots` and `buckets` have room for `count`. The store may not move afterwards.
void mapc__tile_store_init(TileStore *store, TileSlot *slots, TileSlot **buckets, uint32_t count);

// NULL if no slot has it.
TileSlot *mapc__tile_store_find(const TileStore *store, TileKey key);

// Makes it the newest.
void mapc__tile_store_touch(TileStore *store, TileSlot *slot);

// Gives a free slot its key, and makes it queued and the newest.
void mapc__tile_store_assign(TileStore *store, TileSlot *slot, TileKey key);

// Makes a slot that has a key free, and the oldest.
void mapc__tile_store_release(TileStore *store, TileSlot *slot);
