// The map's pixels in bounded memory. The tiles near a view are decoded in the background, as fine
// as its zoom needs, and a coarser tile stands in for one that is not there yet.
#ifndef MAPC_RUNTIME_TILES_H
#define MAPC_RUNTIME_TILES_H

#include "mapc/pack.h"
#include "mapc/runtime/fault.h"

MAPC_BEGIN_DECLS

// It serves one view. Destroy it before the pack.
typedef struct MapcTiles MapcTiles;

typedef struct MapcTile {
    uint32_t slot; // below MapcTileUsage.slots, and its own while it stays: a layer of a texture
    int32_t step;  // map pixels from one sample to the next: 1, 2, 4 and so on
    MapcBox box;   // the part of the map that it holds, cut off at the map's edges

    // side x side samples, as mapc_decode_sampled() gives them from the corner of the box.
    const uint32_t *indexes;
} MapcTile;

#define MAPC_MAX_TILE_SIDE 4096
#define MAPC_MAX_TILE_THREADS 16

typedef struct MapcTileOptions {
    size_t budget; // bytes for all tiles, those being decoded too, and for the lists of them
    int32_t side;  // of a tile, in samples; from 1

    // That decode. There are fewer if the system grants no more. With none, each update decodes a
    // few tiles itself, and the same views always give the same tiles.
    uint32_t threads;

    // May be NULL. It may rewrite a new tile's samples, say into a texture's format. It runs on
    // the thread that decoded them, so for several tiles at once.
    void (*prepare)(void *context, const MapcTile *tile, uint32_t *samples);
    void *context;
} MapcTileOptions;

// 64,000,000 bytes, a side of 128, and one thread.
MapcTileOptions mapc_default_tile_options(void);

// Takes all the memory that it will use, and decodes one tile of the whole map, which always
// stays. NULL on failure, as for a budget without room for that tile.
MapcTiles *mapc_tiles_create(const MapcPack *pack, MapcTileOptions options, MapcFault *fault);

// Waits for the tiles that are being decoded. Takes NULL too.
void mapc_tiles_destroy(MapcTiles *tiles);

typedef struct MapcTileView {
    MapcBox box; // in map pixels. It may reach off the map, or across the seam
    float scale; // map pixels to one of the screen. Tiles get the largest step that is no more
    bool wait;   // until no tile is missing: for a loading screen, a screenshot or a test
} MapcTileView;

typedef struct MapcTilePatch {
    MapcBox box;          // on the map, so never across the seam
    const MapcTile *tile; // of that very box, or else a stand-in that holds it
} MapcTilePatch;

// All that it points to is good until the next update.
typedef struct MapcTileFrame {
    int32_t step;   // of the tiles that the view is to have
    bool coarsened; // that is more than the scale asks for, because of the budget

    // They cover all of the map that is in view, and do not overlap.
    const MapcTilePatch *patches;
    uint32_t patch_count;
    uint32_t stand_ins; // how many of them have a coarser tile for now

    // Since the last update. Take `went` first, since a slot may be in both lists. The tiles in
    // `went` have no indexes.
    const MapcTile *went, *came;
    uint32_t went_count, came_count;
} MapcTileFrame;

// Call it once a frame. It neither allocates nor fails, and waits only if the view says so.
MapcTileFrame mapc_tiles_update(MapcTiles *tiles, MapcTileView view);

// The tile to draw a pixel from, as of the last update; outside the view, the best that happens to
// be there. NULL off the map. On a map that wraps, any x is on it. Any number of threads may call
// it between two updates.
const MapcTile *mapc_tiles_at(const MapcTiles *tiles, int32_t x, int32_t y);

typedef struct MapcTileUsage {
    int32_t side;
    uint32_t threads; // that were granted
    uint32_t slots;   // the most tiles at a time
    size_t reserved;  // bytes: within the budget, and less if all of the map's tiles need less
    size_t peak;      // the part of those that has been used so far
    uint64_t decoded; // tiles, up to the last update
} MapcTileUsage;

MapcTileUsage mapc_tiles_usage(const MapcTiles *tiles);

MAPC_END_DECLS

#endif
