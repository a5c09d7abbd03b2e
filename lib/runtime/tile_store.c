#include "tile_store.h"

static TileSlot **bucket_of(const TileStore *store, TileKey key) {
    uint64_t number = (uint64_t)key.level << 40 | (uint64_t)key.row << 20 | (uint64_t)key.column;
    return &store->buckets[(number * UINT64_C(0x9e3779b97f4a7c15) >> 32) * store->count >> 32];
}

static void put_after(TileSlot *older, TileSlot *slot) {
    slot->older = older;
    slot->newer = older->newer;
    slot->older->newer = slot->newer->older = slot;
}

static void take_out(TileSlot *slot) {
    slot->older->newer = slot->newer;
    slot->newer->older = slot->older;
}

void mapc__tile_store_init(TileStore *store, TileSlot *slots, TileSlot **buckets, uint32_t count) {
    *store = (TileStore){.slots = slots, .buckets = buckets, .count = count};
    store->ring.older = store->ring.newer = &store->ring;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = (TileSlot){.tile.slot = i};
        buckets[i] = NULL;
        put_after(store->ring.older, &slots[i]);
    }
}

TileSlot *mapc__tile_store_find(const TileStore *store, TileKey key) {
    TileSlot *slot = *bucket_of(store, key);
    while (slot && (slot->key.column != key.column || slot->key.row != key.row ||
                    slot->key.level != key.level)) {
        slot = slot->chained;
    }
    return slot;
}

void mapc__tile_store_touch(TileStore *store, TileSlot *slot) {
    take_out(slot);
    put_after(store->ring.older, slot);
}

void mapc__tile_store_assign(TileStore *store, TileSlot *slot, TileKey key) {
    TileSlot **bucket = bucket_of(store, key);
    slot->key = key;
    slot->progress = TILE_QUEUED;
    slot->chained = *bucket;
    *bucket = slot;
    mapc__tile_store_touch(store, slot);
}

void mapc__tile_store_release(TileStore *store, TileSlot *slot) {
    TileSlot **link = bucket_of(store, slot->key);
    while (*link != slot) {
        link = &(*link)->chained;
    }
    *link = slot->chained;
    slot->progress = TILE_FREE;
    slot->published = false;
    slot->wanted_at = 0;
    take_out(slot);
    put_after(&store->ring, slot);
}
