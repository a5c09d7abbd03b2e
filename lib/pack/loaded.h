// An open pack, as the loader's files share it. A key's number is its row in the key columns:
// live places come first, locations before all, and a handle is that number plus one.
#pragma once

#include "format.h"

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

static inline MapcNeighbor neighbor_of_link(const MapcPack *pack, uint32_t link) {
    const PackColumns *columns = &pack->columns;
    return (MapcNeighbor){place_of(columns->link_to.items[link]), columns->border.items[link],
                          columns->distance.items[link],
                          columns->link_is.count ? (MapcLink)columns->link_is.items[link]
                                                 : MAPC_LINK_UNKNOWN};
}

// The number of `key` within one of the groups, or PACK_NONE.
uint32_t mapc__search_group(const MapcPack *pack, uint32_t group, const char *key);

// Checks every count, index and offset, so that nothing need be checked when it is used.
// Returns the name of the first section at fault, or NULL.
const char *mapc__find_fault(const PackColumns *columns);

// Maps or reads a file. After a failure too, `storage` is to be released.
bool mapc__storage_load(PackStorage *storage, const char *path, const MapcAllocator *allocator,
                        MapcError *error);
void mapc__storage_release(const PackStorage *storage, const MapcAllocator *allocator);
