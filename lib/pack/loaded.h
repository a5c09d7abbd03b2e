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

typedef struct {
    uint32_t first, end;
} ShareRange;

static inline ShareRange shares_of_key(const PackColumns *columns, uint32_t number,
                                       MapcShareSide side) {
    size_t list = 2 * (size_t)number + side;
    const uint32_t *at = columns->share_at.items;
    return columns->share_at.count ? (ShareRange){at[list], at[list + 1]} : (ShareRange){0, 0};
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
