#include "output/packing/stored.h"

#include "geography/recall.h"

StoredRevision stored_revision_of(const Ledger *ledger) {
    const History *history = ledger_history(ledger);
    uint32_t count = history->revisions.count;
    return (StoredRevision){count, count ? history->revisions.items[count - 1].id : 0};
}

Knowledge stored_map_knows(const StoredMap *map) {
    const Geography *geography = map->geography ? map->geography : &(Geography){0};
    return (Knowledge){.links = geography->ports != NULL,
                       .hand_links = geography->ports || map->ledger,
                       .warnings = geography->has_warnings,
                       .data = geography->facts[LEVEL_LOCATION] != NULL,
                       .heirs = map->pack || map->ledger};
}

void stored_map_find_warnings(Arena *arena, StoredMap *map, const MapFile *file) {
    // Every build has these levels, but a file from elsewhere need not.
    bool has_areas = map->atlas.counts[LEVEL_PROVINCE] && map->atlas.counts[LEVEL_AREA];
    if (stored_map_knows(map).links && has_areas) {
        Geography *geography = arena_copy(arena, map->geography, 1, sizeof *geography);
        geography_recall_warnings(arena, &map->atlas, file, geography);
        map->geography = geography;
    }
}

bool stored_map_has_revision(const StoredMap *map, uint64_t id) {
    return map->pack ? mapc_lineage(map->pack, id, NULL) != MAPC_REVISION_UNKNOWN
                     : map->ledger && history_find(ledger_history(map->ledger), id) != NONE;
}

bool stored_map_follows(const StoredMap *newer, const StoredMap *older) {
    return !stored_map_knows(newer).heirs || !stored_map_is_issued(older) ||
           stored_map_has_revision(newer, older->revision.id);
}
