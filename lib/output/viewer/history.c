// What the page knows of a build's past, from its pack or else from its ledger.
#include "output/viewer/parts.h"

#include "output/former_keys.h"

static void add_revision(JsonWriter *json, uint32_t number, uint64_t id) {
    json_open_object(json, "revision");
    json_put_int(json, "number", number);
    json_put_word(json, "id", revision_id_text(json->text->arena, id));
    json_close_object(json);
}

void history_add_revision(JsonWriter *json, const StoredMap *map) {
    const History *history = map->ledger && !map->is_draft ? ledger_history(map->ledger) : NULL;
    if (stored_map_is_issued(map)) {
        MapcInfo info = mapc_info(map->pack);
        add_revision(json, info.revision_number, info.revision);
    } else if (history && history->heads.count) {
        add_revision(json, history->revisions.count,
                     history->revisions.items[history->heads.items[0]].id);
    }
}

static void add_former(JsonWriter *json, const char *key, MapcKeyStatus status, uint32_t heir) {
    json_open_array(json, NULL);
    json_put_string(json, NULL, key);
    json_put_word(json, NULL, mapc_key_status_name(status));
    json_put_index(json, NULL, heir);
    json_close_array(json);
}

static void add_formers_of_pack(JsonWriter *json, const MapcPack *pack, MapcLevel level) {
    for (uint32_t i = 0; i < mapc_former_count(pack, level); i++) {
        const char *key = mapc_former_key(pack, level, i);
        MapcResolved now = mapc_resolve(pack, level, key);
        add_former(json, key, now.status, mapc_index(pack, now.place));
    }
}

static void add_formers_of_ledger(JsonWriter *json, const StoredMap *map, Level level) {
    const Ledger *ledger = map->ledger;
    Indexes records = former_keys_list(json->text->arena, ledger, level);
    FOR_VALUES (index, records) {
        const Record *record = ledger_record(ledger, index);
        const Record *heir = record_or_null(ledger, ledger_final_heir(ledger, index));
        add_former(json, record->key,
                   record_is_retired(record) ? MAPC_KEY_RETIRED : MAPC_KEY_DORMANT,
                   heir ? atlas_find(&map->atlas, level, heir->key) : NONE);
    }
}

static void add_origin(JsonWriter *json, uint32_t place, const char *origin) {
    json_open_array(json, NULL);
    json_put_int(json, NULL, place);
    json_put_string(json, NULL, origin);
    json_close_array(json);
}

static void add_origins_of_pack(JsonWriter *json, const MapcPack *pack, MapcLevel level) {
    for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
        const char *origin = mapc_origin(pack, level, mapc_key(pack, mapc_place(pack, level, i)));
        if (origin) {
            add_origin(json, i, origin);
        }
    }
}

// Few records have one, so only those are looked up.
static void add_origins_of_ledger(JsonWriter *json, const StoredMap *map, Level level) {
    const char **origins = NEW(json->text->arena, const char *, map->atlas.counts[level]);
    FOR_RECORDS (record, map->ledger) {
        uint32_t place = record->level == level && record->facts.origin
                             ? atlas_find(&map->atlas, level, record->key)
                             : NONE;
        if (place != NONE) {
            origins[place] = record->facts.origin;
        }
    }
    for (uint32_t i = 0; i < map->atlas.counts[level]; i++) {
        if (origins[i]) {
            add_origin(json, i, origins[i]);
        }
    }
}

void history_add_level(JsonWriter *json, const StoredMap *map, Level level) {
    json_open_array(json, "former");
    if (map->pack) {
        add_formers_of_pack(json, map->pack, (MapcLevel)level);
    } else if (map->ledger) {
        add_formers_of_ledger(json, map, level);
    }
    json_close_array(json);
    json_open_array(json, "origins");
    if (map->pack) {
        add_origins_of_pack(json, map->pack, (MapcLevel)level);
    } else if (map->ledger) {
        add_origins_of_ledger(json, map, level);
    }
    json_close_array(json);
}
