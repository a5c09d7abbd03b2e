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

static FormerKeys former_keys_of_pack(Arena *arena, const MapcPack *pack, MapcLevel level) {
    FormerKeys formers = {0};
    for (uint32_t i = 0; i < mapc_former_count(pack, level); i++) {
        const char *key = mapc_former_key(pack, level, i);
        MapcResolved now = mapc_resolve(pack, level, key);
        PUSH(arena, formers,
             (FormerKey){key, mapc_key_status_name(now.status), mapc_index(pack, now.place)});
    }
    return formers;
}

FormerKeys stored_map_former_keys(Arena *arena, const StoredMap *map, Level level) {
    if (!map->ledger) {
        return map->pack ? former_keys_of_pack(arena, map->pack, (MapcLevel)level)
                         : (FormerKeys){0};
    }
    FormerKeys formers = {0};
    Indexes records = ledger_by_key(arena, map->ledger, level, false);
    FOR_VALUES (index, records) {
        const Record *record = ledger_record(map->ledger, index);
        const char *heir = record_is_retired(record) ? record_last_heir(map->ledger, record) : NULL;
        PUSH(arena, formers,
             (FormerKey){record->key, record_status(record),
                         heir ? atlas_find(&map->atlas, level, heir) : NONE});
    }
    return formers;
}

const char **stored_map_origins(Arena *arena, const StoredMap *map, Level level) {
    const Atlas *atlas = &map->atlas;
    const char **origins = NEW(arena, const char *, atlas->counts[level]);
    for (uint32_t i = 0; map->pack && i < atlas->counts[level]; i++) {
        origins[i] = mapc_origin(map->pack, (MapcLevel)level, atlas->places[level][i].key);
    }
    if (map->ledger) {
        // Few records have one, so only those are looked up.
        FOR_RECORDS (record, map->ledger) {
            if (record->level == level && record->facts.origin && record_is_live(record)) {
                origins[atlas_find(atlas, level, record->key)] = record->facts.origin;
            }
        }
    }
    return origins;
}
