// What the page knows of a build's past.
#include "output/viewer/parts.h"

#include "base/sort.h"

void history_add_revision(JsonWriter *json, const StoredMap *map) {
    if (stored_map_is_issued(map)) {
        json_open_object(json, "revision");
        json_put_int(json, "number", map->revision.number);
        json_put_word(json, "id", revision_id_text(json->text->arena, map->revision.id));
        json_close_object(json);
    }
}

// A key that is not on the map.
typedef struct {
    const char *status; // "retired" or "dormant"
    uint32_t heir;      // the place at the end of its chain of heirs, or NONE
} FormerKey;

typedef struct {
    Strings former_keys;
    VEC(FormerKey) formers;
    const char **origins; // for each place, the key that its ground was taken from, or NULL
} LevelPast;

static void read_pack(Arena *arena, const StoredMap *map, Level level, LevelPast *past) {
    const MapcPack *pack = map->pack;
    for (uint32_t i = 0; i < mapc_former_count(pack, (MapcLevel)level); i++) {
        const char *key = mapc_former_key(pack, (MapcLevel)level, i);
        MapcResolved now = mapc_resolve(pack, (MapcLevel)level, key);
        PUSH(arena, past->former_keys, key);
        PUSH(arena, past->formers,
             (FormerKey){mapc_key_status_name(now.status), mapc_index(pack, now.place)});
    }
    for (uint32_t i = 0; i < map->atlas.counts[level]; i++) {
        past->origins[i] = mapc_origin(pack, (MapcLevel)level, map->atlas.places[level][i].key);
    }
}

static void read_ledger(Arena *arena, const StoredMap *map, LevelPast pasts[LEVEL_COUNT]) {
    uint32_t count = ledger_record_count(map->ledger);
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = ledger_record(map->ledger, i);
        LevelPast *past = &pasts[record->level];
        if (!record_is_live(record)) {
            const char *heir =
                record_is_retired(record) ? record_last_heir(map->ledger, record) : NULL;
            PUSH(arena, past->former_keys, record->key);
            PUSH(arena, past->formers,
                 (FormerKey){record_status(record),
                             heir ? atlas_find(&map->atlas, record->level, heir) : NONE});
        } else if (record->facts.origin) {
            past->origins[atlas_find(&map->atlas, record->level, record->key)] =
                record->facts.origin;
        }
    }
}

static void add_formers(Arena *arena, JsonWriter *json, const LevelPast *past) {
    const uint32_t *order = sort_by_string(arena, past->former_keys.items, past->former_keys.count);
    json_open_array(json, "former");
    for (const uint32_t *at = order; at < order + past->formers.count; at++) {
        json_open_array(json, NULL);
        json_put_string(json, NULL, past->former_keys.items[*at]);
        json_put_word(json, NULL, past->formers.items[*at].status);
        json_put_index(json, NULL, past->formers.items[*at].heir);
        json_close_array(json);
    }
    json_close_array(json);
}

static void add_origins(JsonWriter *json, const char **origins, uint32_t count) {
    json_open_array(json, "origins");
    for (uint32_t i = 0; i < count; i++) {
        if (origins[i]) {
            json_open_array(json, NULL);
            json_put_int(json, NULL, i);
            json_put_string(json, NULL, origins[i]);
            json_close_array(json);
        }
    }
    json_close_array(json);
}

void history_of_levels(Arena *arena, const StoredMap *map, Slice pasts[LEVEL_COUNT]) {
    Arena *scratch = arena_child(arena);
    LevelPast levels[LEVEL_COUNT] = {0};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        levels[level].origins = NEW(scratch, const char *, map->atlas.counts[level]);
        if (map->pack && !map->ledger) {
            read_pack(scratch, map, level, &levels[level]);
        }
    }
    if (map->ledger) {
        read_ledger(scratch, map, levels);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Text text = {.arena = arena};
        JsonWriter json = {.text = &text};
        json_open_object(&json, NULL);
        add_formers(scratch, &json, &levels[level]);
        add_origins(&json, levels[level].origins, map->atlas.counts[level]);
        pasts[level] = text_slice(&text);
    }
    arena_destroy(scratch);
}
