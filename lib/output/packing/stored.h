// A finished map, as read back from a pack, an output folder or a ledger, and what it can tell.
#pragma once

#include "ledger/ledger.h"
#include "mapc/pack.h"
#include "model/geography.h"
#include "model/map_file.h"

typedef struct {
    uint32_t number; // from 1. A draft has 0, as does a map whose revision is not known
    uint64_t id;
} StoredRevision;

// The last of a ledger that has one head, or none.
StoredRevision stored_revision_of(const Ledger *ledger);

typedef struct {
    const char *name;
    Atlas atlas;
    // It has no border lines. Without a pack it may lack `facts` and `ports`, or be NULL.
    const Geography *geography;
    // One of these tells of heirs and origins. A folder that has no pack has neither.
    const MapcPack *pack;
    const Ledger *ledger;
    StoredRevision revision;
    int64_t gap_pixels;  // that a ledger's outlines leave open, and that a neighbor stands in for
    uint32_t parentless; // places whose parent the ledger has lost, and that are shown in another
} StoredMap;

// What a map can tell beside its places and pixels. What it cannot is left out of a comparison.
typedef struct {
    bool links;      // all straits, river crossings and ports
    bool hand_links; // at least the links that the designer set
    bool warnings, data, heirs;
} Knowledge;

Knowledge stored_map_knows(const StoredMap *map);

// Finds those that a build by that map file would give, if the map knows its links. No pack holds
// them, or allowing one would change its fingerprint.
void stored_map_find_warnings(Arena *arena, StoredMap *map, const MapFile *file);

// Whether it has a revision that a ledger issued, and so that saves may have been made at.
static inline bool stored_map_is_issued(const StoredMap *map) {
    return map->revision.number != 0;
}

// Whether that revision is the map's own, or led to it.
bool stored_map_has_revision(const StoredMap *map, uint64_t id);

// False if both know their history, and `newer` would refuse a save that was made on `older`.
bool stored_map_follows(const StoredMap *newer, const StoredMap *older);
