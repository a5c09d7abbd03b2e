#include "project/files/built_map.h"

#include "base/json.h"

#include <stdlib.h>

enum { HIERARCHY_FORMAT = 1 };

bool built_map_add(Arena *arena, BuiltMap *map, Record record, Strings neighbors) {
    uint32_t index = map->ledger.records.count;
    if (table_add(&map->ledger.by_key[record.level], slice_of(record.key), index) != index) {
        return false;
    }
    PUSH(arena, map->ledger.records, record);
    PUSH(arena, map->neighbors, neighbors);
    return true;
}

static const char *read_text(JsonReader *json) {
    return json_null(json) ? NULL : slice_copy(json->arena, json_string(json));
}

static const char *read_key(JsonReader *json) {
    Slice key = json_string(json);
    if (!key_is_valid(key)) {
        json_fail(json, "a key has other characters than a-z, 0-9 and _");
    }
    return slice_copy(json->arena, key);
}

static int32_t read_up_to(JsonReader *json, int32_t most) {
    int64_t number = json_integer(json);
    if (number < 0 || number > most) {
        json_fail(json, "a number is out of range");
        return 0;
    }
    return (int32_t)number;
}

static Point read_pair(JsonReader *json) {
    int32_t pair[2] = {0};
    json_enter_array(json);
    for (size_t i = 0; json_next_item(json); i++) {
        pair[i % 2] = read_up_to(json, MAX_CANVAS_SIDE);
    }
    return (Point){pair[0], pair[1]};
}

static void read_fact(JsonReader *json, Slice name, Facts *facts) {
    if (slice_is(name, "id")) {
        facts->id = (uint32_t)read_up_to(json, INT32_MAX);
    } else if (slice_is(name, "name")) {
        facts->name = read_text(json);
    } else if (slice_is(name, "parent")) {
        facts->parent = json_null(json) ? NULL : read_key(json);
    } else if (slice_is(name, "kind")) {
        facts->kind = kind_from_name(json_string(json));
    } else if (slice_is(name, "color")) {
        const char *color = slice_copy(json->arena, json_string(json));
        facts->color = (uint32_t)strtoul(color + (*color == '#'), NULL, 16) & 0xffffff;
    } else if (slice_is(name, "center")) {
        facts->center = read_pair(json);
    } else if (slice_is(name, "pixels")) {
        facts->size = read_up_to(json, INT32_MAX);
    } else {
        json_skip(json);
    }
}

static void read_place(JsonReader *json, Level level, BuiltMap *map) {
    Record record = {level, .parent = NONE, .heir = NONE, .retired = NONE};
    Strings neighbors = {0};
    json_enter_object(json);
    for (Slice name; json_next_field(json, &name);) {
        if (slice_is(name, "key")) {
            record.key = read_key(json);
        } else if (slice_is(name, "neighbors")) {
            for (json_enter_array(json); json_next_item(json);) {
                PUSH(json->arena, neighbors, read_key(json));
            }
        } else {
            read_fact(json, name, &record.facts);
        }
    }
    record.birthplace = record.facts.center;
    if (!record.key || record.facts.kind == KIND_COUNT) {
        json_fail(json, "a place has no key, or an unknown kind");
    } else if (!built_map_add(json->arena, map, record, neighbors)) {
        json_fail(json, "a key stands twice");
    }
}

static Level level_of_list(Slice name) {
    return name.size && name.bytes[name.size - 1] == 's'
               ? level_from_name((Slice){name.bytes, name.size - 1})
               : LEVEL_COUNT;
}

static void read_hierarchy(JsonReader *json, BuiltMap *map) {
    Canvas *canvas = &map->ledger.frame.canvas;
    int64_t format = 0;
    json_enter_object(json);
    for (Slice name; json_next_field(json, &name);) {
        Level level = level_of_list(name);
        if (level < LEVEL_COUNT) {
            for (json_enter_array(json); json_next_item(json);) {
                read_place(json, level, map);
            }
        } else if (slice_is(name, "format")) {
            format = json_integer(json);
        } else if (slice_is(name, "size")) {
            Point size = read_pair(json);
            *canvas = (Canvas){size.x, size.y, canvas->wrap};
        } else if (slice_is(name, "wrap")) {
            canvas->wrap = json_bool(json);
        } else {
            json_skip(json);
        }
    }
    json_finish(json);
    if (format != HIERARCHY_FORMAT) {
        json_fail(json, "its format is not 1");
    }
}

static void close_pack(void *pack) {
    mapc_close(pack);
}

const MapcPack *built_map_pack(Arena *arena, const FileRef *file, Diagnostics *diags) {
    Slice bytes;
    MapcError error;
    if (!file_ref_read(arena, file, &bytes, diags)) {
        return NULL;
    }
    MapcPack *pack = mapc_open_memory(bytes.bytes, bytes.size, NULL, &error);
    if (pack) {
        arena_defer(arena, close_pack, pack);
    } else if (error.status == MAPC_ERROR_MEMORY) {
        arena_fail(arena);
    } else {
        diag_error(diags, "bad-pack", (Where){.file = file->name}, "%s", error.message);
    }
    return pack;
}

bool built_map_read(Arena *arena, const FileRef *folder, BuiltMap *map, Diagnostics *diags) {
    *map = (BuiltMap){.ledger = ledger_empty(arena, folder->name)};
    FileRef hierarchy;
    FileRef pack;
    Slice text;
    if (!file_ref_inside(arena, folder, "hierarchy.json", &hierarchy, diags) ||
        !file_ref_inside(arena, folder, "map.pack", &pack, diags) ||
        !file_ref_read(arena, &hierarchy, &text, diags)) {
        return false;
    }
    JsonReader json = json_reader(arena, slice_without_bom(text));
    read_hierarchy(&json, map);
    if (json.fault) {
        diag_error(diags, "bad-hierarchy", (Where){hierarchy.name, json.line, json_column(&json)},
                   "this is not a hierarchy as mapc writes it: %s", json.fault);
        diag_hint(diags, "run mapc build to write it again");
        return false;
    }
    map->pack = pack.exists ? built_map_pack(arena, &pack, diags) : NULL;
    return !pack.exists || map->pack;
}
