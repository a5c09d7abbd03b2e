// Turns a pack back into the atlas and the geography that it was made from.
#pragma once

#include "ledger/ledger.h"
#include "mapc/pack.h"
#include "model/geography.h"

// A finished map, as read back from a build's outputs.
typedef struct {
    const char *name; // of its folder or pack, as the user gave it
    Atlas atlas;
    // These are NULL for a folder that has no pack.
    const Geography *geography; // without its border lines, `hand_links` and warnings
    const MapcPack *pack;       // for revisions, heirs and origins
    // For those, where there is no pack. Or NULL.
    const Ledger *ledger;
    bool is_draft; // the ledger's last revision is not issued
} StoredMap;

// What a map can tell beside its places and pixels. What it cannot is left out of a comparison.
typedef struct {
    bool links;      // all straits, river crossings and ports
    bool hand_links; // at least the links that the designer set
    bool warnings, data, heirs;
} Knowledge;

Knowledge stored_map_knows(const StoredMap *map);

// Without `wants_pixels`, the atlas's `owners` has only its canvas. The strings are the pack's own.
StoredMap unpack(Arena *arena, const char *name, const MapcPack *pack, bool wants_pixels);

DataColumns unpack_data(Arena *arena, const MapcPack *pack, MapcLevel level);

// Whether it has a revision that a ledger issued, and so that saves may have been made at.
static inline bool stored_map_is_issued(const StoredMap *map) {
    return map->pack && !mapc_is_draft(map->pack);
}

// False if both have packs, and `newer` would refuse a save that was made on `older`.
static inline bool stored_map_follows(const StoredMap *newer, const StoredMap *older) {
    return !newer->pack || !stored_map_is_issued(older) ||
           mapc_lineage(newer->pack, mapc_info(older->pack).revision, NULL) !=
               MAPC_REVISION_UNKNOWN;
}
