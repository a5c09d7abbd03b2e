// An open pack, as the loader's files share it. A key's number is its row in the key columns:
// live places come first, locations before all, and a handle is that number plus one.
#pragma once

#include "group_borders.h"

#include <stdlib.h>

// The bytes of a pack, and who must give them back.
typedef struct {
    const void *bytes;
    size_t size;
    void *allocated; // or NULL
    size_t allocated_size;
    void *mapped; // or NULL
} PackStorage;

struct MapcPack {
    PackColumns columns;
    MapcInfo info;
    uint32_t place_count, location_count;
    GroupBorders group_borders; // only if the file lacks them
    PackStorage storage;
    MapcAllocator allocator;
};

static inline MapcPlace place_of(uint32_t number) {
    return (MapcPlace){number + 1}; // PACK_NONE wraps round to none
}

// None gives PACK_NONE, so one comparison with a count rules out every bad handle.
static inline uint32_t key_number(MapcPlace place) {
    return place.handle - 1;
}

static inline bool is_level(MapcLevel level) {
    return (unsigned)level < MAPC_LEVEL_COUNT;
}

static inline const char *key_text(const MapcPack *pack, uint32_t number) {
    return pack->columns.text.items + pack->columns.key.items[number];
}

typedef struct {
    uint32_t first, end;
} ListRange;

// One list of an `_at` section. It is empty if the pack lacks that section.
static inline ListRange list_of(const uint32_t *at, size_t list) {
    return at ? (ListRange){at[list], at[list + 1]} : (ListRange){0, 0};
}

static inline uint32_t list_size(ListRange list) {
    return list.end - list.first;
}

static inline ListRange shares_of_key(const PackColumns *columns, uint32_t number,
                                      MapcShareSide side) {
    return list_of(columns->share_at.items, 2 * (size_t)number + side);
}

static inline MapcLink type_of_link(const PackColumns *columns, uint32_t link) {
    return columns->link_as.count   ? (MapcLink)columns->link_as.items[link]
           : columns->link_is.count ? (MapcLink)columns->link_is.items[link]
                                    : MAPC_LINK_UNKNOWN;
}

static inline MapcNeighbor neighbor_of_link(const MapcPack *pack, uint32_t link) {
    const PackColumns *columns = &pack->columns;
    return (MapcNeighbor){place_of(columns->link_to.items[link]), columns->border.items[link],
                          columns->distance.items[link], type_of_link(columns, link)};
}

static inline MapcNeighbor neighbor_of_crossing(const MapcPack *pack, uint32_t crossing) {
    const PackColumns *columns = &pack->columns;
    return (MapcNeighbor){
        place_of(columns->cross_to.items[crossing]), 0, columns->cross_px.items[crossing],
        columns->cross_is.count ? (MapcLink)columns->cross_is.items[crossing] : MAPC_LINK_STRAIT};
}

// Any x, brought back across the seam.
static inline int32_t column_of(const MapcInfo *info, int64_t x) {
    return (int32_t)(x >= 0 && x < info->width ? x : (x % info->width + info->width) % info->width);
}

typedef struct {
    uint32_t x, y;
} Offset;

// How far apart the centers of two places are, the short way round.
static inline Offset offset_of_centers(const MapcPack *pack, uint32_t from, uint32_t to) {
    const uint16_t *a = &pack->columns.center.items[2 * (size_t)from];
    const uint16_t *b = &pack->columns.center.items[2 * (size_t)to];
    Offset offset = {(uint32_t)abs(a[0] - b[0]), (uint32_t)abs(a[1] - b[1])};
    if (pack->info.wrap && 2 * offset.x > (uint32_t)pack->info.width) {
        offset.x = (uint32_t)pack->info.width - offset.x;
    }
    return offset;
}

// The number of `key` within one of the groups, or PACK_NONE.
uint32_t mapc__search_group(const MapcPack *pack, uint32_t group, const char *key);

// The number of a key, live or not, or PACK_NONE.
uint32_t mapc__find_key(const MapcPack *pack, MapcLevel level, const char *key);

// The number of the revision with that id. For PACK_NONE, `error` gets a save's refusal.
uint32_t mapc__find_revision(const MapcPack *pack, uint64_t id, MapcError *error);

// For each revision, whether it is `last` or led to it.
void mapc__mark_history(const MapcPack *pack, uint32_t last, bool *known);

// For each key, whether one of the known revisions issued it.
void mapc__mark_keys(const PackColumns *columns, const bool *known_revisions, bool *known);

// Checks every count, index and offset, so that nothing need be checked when it is used.
// Returns the name of the first section at fault, or NULL.
const char *mapc__find_fault(const PackColumns *columns);

// Maps or reads a file. After a failure too, `storage` is to be released.
bool mapc__storage_load(PackStorage *storage, const char *path, const MapcAllocator *allocator,
                        MapcError *error);
void mapc__storage_release(const PackStorage *storage, const MapcAllocator *allocator);
