#include "query_report.h"

#include "escape.h"

// One JSON object, or a line for each of its fields.
typedef struct {
    Text *out;
    bool json, has_field;
} Answer;

static void begin_field(Answer *answer, const char *name) {
    if (answer->json) {
        text_addf(answer->out, "%s\"%s\": ", answer->has_field ? ", " : "{", name);
    } else {
        text_addf(answer->out, "%s%-14s", answer->has_field ? "\n" : "", name);
    }
    answer->has_field = true;
}

static void finish(Answer *answer) {
    text_add(answer->out, answer->json ? "}\n" : "\n");
}

static void add_string(Answer *answer, const char *string) {
    if (answer->json) {
        text_add_json(answer->out, string);
    } else {
        add_plain(answer->out, string ? string : "-");
    }
}

static void string_field(Answer *answer, const char *name, const char *string) {
    begin_field(answer, name);
    add_string(answer, string);
}

static void number_field(Answer *answer, const char *name, uint64_t number) {
    begin_field(answer, name);
    text_addf(answer->out, "%llu", (unsigned long long)number);
}

static void numbers_field(Answer *answer, const char *name, const int32_t *numbers, size_t count) {
    begin_field(answer, name);
    text_add(answer->out, answer->json ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        text_addf(answer->out, "%s%d", i ? ", " : "", numbers[i]);
    }
    text_add(answer->out, answer->json ? "]" : "");
}

static void keys_field(Answer *answer, const char *name, const MapcPack *pack,
                       const MapcPlace *places, uint32_t count) {
    begin_field(answer, name);
    text_add(answer->out, answer->json ? "[" : count ? "" : "-");
    for (uint32_t i = 0; i < count; i++) {
        text_add(answer->out, !i ? "" : answer->json ? ", " : " ");
        add_string(answer, mapc_key(pack, places[i]));
    }
    text_add(answer->out, answer->json ? "]" : "");
}

static const char *key_or_null(const MapcPack *pack, MapcPlace place) {
    return place.handle ? mapc_key(pack, place) : NULL;
}

static void add_geography(Answer *answer, const MapcPack *pack, MapcPlace place) {
    MapcPoint label = mapc_label_point(pack, place);
    numbers_field(answer, "label", (int32_t[]){label.x, label.y}, 2);
    if (mapc_terrain_count(pack)) {
        uint32_t terrain = mapc_terrain(pack, place);
        string_field(answer, "terrain",
                     terrain == MAPC_NO_INDEX ? NULL : mapc_terrain_name(pack, terrain));
    }
    if (mapc_has_elevation(pack)) {
        begin_field(answer, "elevation");
        text_add_int(answer->out, mapc_elevation(pack, place));
    }
    begin_field(answer, "coastal");
    text_add(answer->out, mapc_is_coastal(pack, place) ? "true" : "false");
    MapcPort port = mapc_port(pack, place);
    if (port.sea.handle) {
        begin_field(answer, "port");
        text_add(answer->out, answer->json ? "{\"sea\": " : "");
        add_string(answer, mapc_key(pack, port.sea));
        text_addf(answer->out, answer->json ? ", \"at\": [%d, %d]}" : " at %d, %d", port.point.x,
                  port.point.y);
    }
}

static void add_ways(Answer *answer, const MapcPack *pack, MapcPlace location) {
    uint32_t count = mapc_neighbor_count(pack, location);
    if (!count || mapc_neighbor(pack, location, 0).link != MAPC_LINK_UNKNOWN) {
        begin_field(answer, "links");
        text_add(answer->out, answer->json ? "[" : count ? "" : "-");
        for (uint32_t i = 0; i < count; i++) {
            text_add(answer->out, !i ? "" : answer->json ? ", " : " ");
            add_string(answer, mapc_link_name(mapc_neighbor(pack, location, i).link));
        }
        text_add(answer->out, answer->json ? "]" : "");
    }
    count = mapc_strait_count(pack, location);
    MapcPlace *across = NEW(answer->out->arena, MapcPlace, count);
    for (uint32_t i = 0; i < count; i++) {
        across[i] = mapc_strait(pack, location, i).place;
    }
    keys_field(answer, "straits", pack, across, count);
}

static void add_facts(Answer *answer, const MapcPack *pack, MapcPlace place) {
    Arena *arena = answer->out->arena;
    bool is_location = mapc_level(pack, place) == MAPC_LOCATION;
    MapcPoint center = mapc_center(pack, place);
    MapcBox box = mapc_box(pack, place);
    number_field(answer, "id", mapc_id(pack, place));
    string_field(answer, "name", mapc_name(pack, place));
    string_field(answer, "kind", mapc_kind_name(mapc_kind(pack, place)));
    string_field(answer, "parent", key_or_null(pack, mapc_parent(pack, place)));
    if (is_location) {
        string_field(answer, "color", string_format(arena, "#%06x", mapc_color(pack, place)));
    }
    numbers_field(answer, "center", (int32_t[]){center.x, center.y}, 2);
    number_field(answer, "pixels", mapc_pixels(pack, place));
    numbers_field(answer, "box", (int32_t[]){box.x, box.y, box.width, box.height}, 4);
    uint32_t count = is_location ? mapc_neighbor_count(pack, place) : mapc_child_count(pack, place);
    MapcPlace *others = NEW(arena, MapcPlace, count);
    for (uint32_t i = 0; i < count; i++) {
        others[i] = is_location ? mapc_neighbor(pack, place, i).place : mapc_child(pack, place, i);
    }
    keys_field(answer, is_location ? "neighbors" : "children", pack, others, count);
    if (is_location) {
        add_ways(answer, pack, place);
    }
    add_geography(answer, pack, place);
}

// Whoever asks for an area's key and forgets --level should not be left with "unknown".
static void point_to_other_levels(Text *out, const MapcPack *pack, const char *key) {
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        if (mapc_resolve(pack, level, key).status != MAPC_KEY_UNKNOWN) {
            text_addf(out, "It is known with --level %s.\n", mapc_level_name(level));
        }
    }
}

void query_report_key(Text *out, const MapcPack *pack, MapcLevel level, const char *key,
                      bool json) {
    Answer answer = {out, json, false};
    MapcResolved found = mapc_resolve(pack, level, key);
    bool retired = found.status == MAPC_KEY_RETIRED;
    const char *origin = mapc_origin(pack, level, key);
    string_field(&answer, "key", key);
    string_field(&answer, "level", mapc_level_name(level));
    string_field(&answer, "status", mapc_key_status_name(found.status));
    if (json || retired) {
        string_field(&answer, "heir", retired ? key_or_null(pack, found.place) : NULL);
    }
    if (json || origin) {
        string_field(&answer, "origin", origin);
    }
    if (found.status == MAPC_KEY_LIVE) {
        add_facts(&answer, pack, found.place);
    }
    finish(&answer);
    if (!json && found.status == MAPC_KEY_UNKNOWN) {
        point_to_other_levels(out, pack, key);
    }
}

void query_report_path(Text *out, const MapcPack *pack, MapcPath path, bool json) {
    if (!path.count) {
        text_add(out, json ? "{\"path\": null}\n" : "There is no way.\n");
        return;
    }
    Answer answer = {out, json, false};
    keys_field(&answer, "path", pack, path.places, path.count);
    number_field(&answer, "distance", path.cost);
    finish(&answer);
}

void query_report_pack(Text *out, const MapcPack *pack, bool json) {
    Answer answer = {out, json, false};
    MapcInfo info = mapc_info(pack);
    numbers_field(&answer, "size", (int32_t[]){info.width, info.height}, 2);
    begin_field(&answer, "wrap");
    text_add(out, info.wrap ? "true" : "false");
    if (mapc_is_draft(pack)) {
        begin_field(&answer, "draft");
        text_add(out, "true");
    }
    number_field(&answer, "revision", info.revision_number);
    string_field(&answer, "revision_id",
                 string_format(out->arena, "%016llx", (unsigned long long)info.revision));
    string_field(&answer, "fingerprint",
                 string_format(out->arena, "%016llx", (unsigned long long)info.fingerprint));
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        number_field(&answer, string_format(out->arena, "%ss", mapc_level_name(level)),
                     mapc_count(pack, level));
    }
    finish(&answer);
}
