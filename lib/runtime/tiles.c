// Carries out each update's plan: queues the missing tiles for the threads, and tells what changed.
#include "mapc/runtime/tiles.h"

#include "system.h"
#include "tile_store.h"

#include <stdlib.h>

enum {
    // With no thread, an update decodes this many samples, or one tile: a small part of a frame.
    SAMPLES_WITHOUT_THREADS = 1 << 18,
    MOST_SLOTS = 1 << 24, // far more than any view needs, and safe to count in 32 bits
};

struct MapcTiles {
    const MapcPack *pack;
    MapcTileOptions options;
    TileGrid grid;
    TilePlan plan;
    uint64_t updates;
    MapcTileUsage usage;
    MapcTileFrame frame;
    Thread *threads[MAPC_MAX_TILE_THREADS];

    // These lie behind this struct in its block of memory, and have room for every slot.
    TileStore store;
    MapcTilePatch *patches;
    MapcTile *came, *went;
    uint32_t *samples;

    // It guards the rest, and each slot's `progress`. Nobody holds it while decoding.
    Monitor *monitor;
    TileSlot **queue;
    uint32_t queued, taken, decoding;
    uint64_t decoded;
    bool closing;
};

MapcTileOptions mapc_default_tile_options(void) {
    return (MapcTileOptions){.budget = 64000000, .side = 128, .threads = 1};
}

static size_t samples_in_tile(int32_t side) {
    return (size_t)side * (size_t)side;
}

// With its place in every list.
static size_t slot_bytes(int32_t side) {
    return sizeof(TileSlot) + 2 * sizeof(TileSlot *) + sizeof(MapcTilePatch) +
           2 * sizeof(MapcTile) + samples_in_tile(side) * sizeof(uint32_t);
}

static uint32_t *samples_of(const MapcTiles *tiles, const TileSlot *slot) {
    return tiles->samples + slot->tile.slot * samples_in_tile(tiles->grid.side);
}

// Called inside the monitor.
static void decode_queued(MapcTiles *tiles, size_t most) {
    for (; most && tiles->taken < tiles->queued; most--) {
        TileSlot *slot = tiles->queue[tiles->taken++];
        slot->progress = TILE_DECODING;
        tiles->decoding++;
        mapc__monitor_leave(tiles->monitor);

        const MapcTile *tile = &slot->tile;
        int32_t side = tiles->grid.side;
        mapc_decode_sampled(tiles->pack, (MapcBox){tile->box.x, tile->box.y, side, side},
                            tile->step, samples_of(tiles, slot), (size_t)side);
        if (tiles->options.prepare) {
            tiles->options.prepare(tiles->options.context, tile, samples_of(tiles, slot));
        }

        mapc__monitor_enter(tiles->monitor);
        slot->progress = TILE_DECODED;
        tiles->decoded++;
        if (--tiles->decoding == 0 && tiles->taken == tiles->queued) {
            mapc__monitor_wake_all(tiles->monitor);
        }
    }
}

static void finish_queue(MapcTiles *tiles) {
    decode_queued(tiles, SIZE_MAX);
    while (tiles->decoding) {
        mapc__monitor_wait(tiles->monitor);
    }
}

static void run_decoder(void *context) {
    MapcTiles *tiles = context;
    mapc__monitor_enter(tiles->monitor);
    while (!tiles->closing) {
        if (tiles->taken < tiles->queued) {
            decode_queued(tiles, 1);
        } else {
            mapc__monitor_wait(tiles->monitor);
        }
    }
    mapc__monitor_leave(tiles->monitor);
}

// The queue is made anew for each view, so no thread works for one that has passed.
static void cancel_queue(MapcTiles *tiles) {
    while (tiles->queued > tiles->taken) {
        mapc__tile_store_release(&tiles->store, tiles->queue[--tiles->queued]);
    }
    tiles->queued = tiles->taken = 0;
}

// The slot that has gone unused for longest. NULL if the only ones to spare are still being
// decoded for an earlier view.
static TileSlot *free_a_slot(MapcTiles *tiles) {
    TileStore *store = &tiles->store;
    TileSlot *slot = store->ring.newer;
    while (slot != &store->ring && slot->progress == TILE_DECODING) {
        slot = slot->newer;
    }
    if (slot == &store->ring || slot->wanted_at == tiles->updates) {
        return NULL;
    }
    if (slot->published) {
        MapcTile *gone = &tiles->went[tiles->frame.went_count++];
        *gone = slot->tile;
        gone->indexes = NULL;
    }
    if (slot->progress != TILE_FREE) {
        mapc__tile_store_release(store, slot);
    }
    return slot;
}

static void keep_tile(MapcTiles *tiles, TileKey key) {
    TileSlot *slot = mapc__tile_store_find(&tiles->store, key);
    if (slot) {
        slot->wanted_at = tiles->updates;
        mapc__tile_store_touch(&tiles->store, slot);
    }
}

static void queue_tile(MapcTiles *tiles, TileKey key) {
    TileSlot *slot = mapc__tile_store_find(&tiles->store, key) ? NULL : free_a_slot(tiles);
    if (!slot) {
        return;
    }
    if (!slot->tile.indexes) {
        slot->tile.indexes = samples_of(tiles, slot);
        tiles->usage.peak += samples_in_tile(tiles->grid.side) * sizeof(uint32_t);
    }
    mapc__tile_store_assign(&tiles->store, slot, key);
    slot->wanted_at = tiles->updates;
    slot->tile.step = 1 << key.level;
    slot->tile.box = mapc__tile_box(&tiles->grid, key);
    tiles->queue[tiles->queued++] = slot;
}

static void for_each_wanted(MapcTiles *tiles, void (*visit)(MapcTiles *tiles, TileKey key)) {
    for (uint32_t i = 0; i < tiles->plan.wanted_count; i++) {
        TileRange range = tiles->plan.wanted[i];
        for (uint64_t nth = 0; nth < tile_range_size(range); nth++) {
            visit(tiles, mapc__tile_range_key(&tiles->grid, range, nth));
        }
    }
}

// A tile shows only from here on, so what a frame is drawn from does not change under it.
static void publish(MapcTiles *tiles) {
    for (uint32_t i = 0; i < tiles->store.count; i++) {
        TileSlot *slot = &tiles->store.slots[i];
        if (slot->progress == TILE_DECODED && !slot->published) {
            slot->published = true;
            tiles->came[tiles->frame.came_count++] = slot->tile;
        }
    }
    tiles->usage.decoded = tiles->decoded;
}

// That tile, or else the finest that holds it. NULL only before the first update.
static TileSlot *best_slot(const MapcTiles *tiles, TileKey key) {
    for (; key.level <= tiles->grid.top;
         key = (TileKey){key.level + 1, key.column / 2, key.row / 2}) {
        TileSlot *slot = mapc__tile_store_find(&tiles->store, key);
        if (slot && slot->published) {
            return slot;
        }
    }
    return NULL;
}

static void list_patches(MapcTiles *tiles) {
    TileRange shown = tiles->plan.shown;
    MapcTileFrame *frame = &tiles->frame;
    for (; frame->patch_count < tile_range_size(shown); frame->patch_count++) {
        TileKey key = mapc__tile_range_key(&tiles->grid, shown, frame->patch_count);
        TileSlot *slot = best_slot(tiles, key);
        mapc__tile_store_touch(&tiles->store, slot); // a stand-in may be in no plan
        frame->stand_ins += slot->key.level != key.level;
        tiles->patches[frame->patch_count] =
            (MapcTilePatch){mapc__tile_box(&tiles->grid, key), &slot->tile};
    }
}

MapcTileFrame mapc_tiles_update(MapcTiles *tiles, MapcTileView view) {
    tiles->updates++;
    tiles->plan = mapc__tile_plan(&tiles->grid, tiles->store.count, view, &tiles->plan);
    tiles->frame = (MapcTileFrame){.step = 1 << tiles->plan.shown.first.level,
                                   .coarsened = tiles->plan.coarsened,
                                   .patches = tiles->patches,
                                   .went = tiles->went,
                                   .came = tiles->came};
    mapc__monitor_enter(tiles->monitor);
    cancel_queue(tiles);
    if (view.wait) {
        finish_queue(tiles); // the view may need the slots that are being decoded into
    }
    for_each_wanted(tiles, keep_tile);
    for_each_wanted(tiles, queue_tile);
    if (tiles->queued) {
        mapc__monitor_wake_all(tiles->monitor);
    }
    if (view.wait) {
        finish_queue(tiles);
    } else if (!tiles->usage.threads) {
        decode_queued(tiles, (SAMPLES_WITHOUT_THREADS - 1) / samples_in_tile(tiles->grid.side) + 1);
    }
    publish(tiles);
    mapc__monitor_leave(tiles->monitor);
    list_patches(tiles);
    return tiles->frame;
}

const MapcTile *mapc_tiles_at(const MapcTiles *tiles, int32_t x, int32_t y) {
    const MapcInfo *map = &tiles->grid.map;
    if (y < 0 || y >= map->height || (!map->wrap && (x < 0 || x >= map->width))) {
        return NULL;
    }
    const TileSlot *slot =
        best_slot(tiles, mapc__tile_key_at(&tiles->grid, tiles->plan.shown.first.level, x, y));
    return slot ? &slot->tile : NULL;
}

MapcTileUsage mapc_tiles_usage(const MapcTiles *tiles) {
    return tiles->usage;
}

// 0 on failure.
static uint32_t count_slots(const TileGrid *grid, size_t budget, MapcFault *fault) {
    size_t least = sizeof(MapcTiles) + slot_bytes(grid->side);
    if (budget < least) {
        mapc_raise(fault, MAPC_FAULT_INPUT,
                   "a budget of %llu bytes has no room for a tile with a side of %d; give at least "
                   "%llu, or a smaller side",
                   (unsigned long long)budget, (int)grid->side, (unsigned long long)least);
        return 0;
    }
    uint64_t slots = (budget - sizeof(MapcTiles)) / slot_bytes(grid->side);
    uint64_t total = mapc__tile_total(grid);
    slots = slots < total ? slots : total;
    return slots < MOST_SLOTS ? (uint32_t)slots : MOST_SLOTS;
}

// One block holds it all, so the budget cannot be passed and no update can run out of memory.
static MapcTiles *allocate(TileGrid grid, uint32_t count) {
    size_t bytes = sizeof(MapcTiles) + count * slot_bytes(grid.side);
    MapcTiles *tiles = malloc(bytes);
    if (!tiles) {
        return NULL;
    }
    *tiles = (MapcTiles){.grid = grid, .usage = {grid.side, .slots = count, .reserved = bytes}};
    TileSlot *slots = (TileSlot *)(tiles + 1);
    TileSlot **buckets = (TileSlot **)(slots + count);
    mapc__tile_store_init(&tiles->store, slots, buckets, count);
    tiles->queue = buckets + count;
    tiles->patches = (MapcTilePatch *)(tiles->queue + count);
    tiles->came = (MapcTile *)(tiles->patches + count);
    tiles->went = tiles->came + count;
    tiles->samples = (uint32_t *)(tiles->went + count);
    tiles->usage.peak = (size_t)((char *)tiles->samples - (char *)tiles);
    return tiles;
}

MapcTiles *mapc_tiles_create(const MapcPack *pack, MapcTileOptions options, MapcFault *fault) {
    if (options.side < 1 || options.side > MAPC_MAX_TILE_SIDE) {
        mapc_raise(fault, MAPC_FAULT_INPUT, "a tile's side is from 1 to %d, not %d",
                   MAPC_MAX_TILE_SIDE, (int)options.side);
        return NULL;
    }
    TileGrid grid = mapc__tile_grid(mapc_info(pack), options.side);
    uint32_t count = count_slots(&grid, options.budget, fault);
    if (!count) {
        return NULL;
    }
    MapcTiles *tiles = allocate(grid, count);
    Monitor *monitor = tiles ? mapc__monitor_create() : NULL;
    if (!monitor) {
        free(tiles);
        mapc_raise_memory(fault);
        return NULL;
    }
    tiles->pack = pack;
    tiles->options = options;
    tiles->monitor = monitor;
    tiles->updates = 1; // 0 is a free slot's `wanted_at`

    mapc__monitor_enter(monitor);
    queue_tile(tiles, (TileKey){.level = grid.top});
    finish_queue(tiles);
    mapc__monitor_leave(monitor);

    for (uint32_t i = 0; i < options.threads && i < MAPC_MAX_TILE_THREADS; i++) {
        Thread *thread = mapc__thread_start(run_decoder, tiles);
        if (thread) {
            tiles->threads[tiles->usage.threads++] = thread;
        }
    }
    return tiles;
}

void mapc_tiles_destroy(MapcTiles *tiles) {
    if (!tiles) {
        return;
    }
    mapc__monitor_enter(tiles->monitor);
    tiles->closing = true;
    mapc__monitor_wake_all(tiles->monitor);
    mapc__monitor_leave(tiles->monitor);
    for (uint32_t i = 0; i < tiles->usage.threads; i++) {
        mapc__thread_join(tiles->threads[i]);
    }
    mapc__monitor_destroy(tiles->monitor);
    free(tiles);
}
