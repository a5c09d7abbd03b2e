// The answers of mapc query, for people or as JSON.
//
// Each answer is built as JSON. The text has a line for each of its fields.
#include "reports.h"

#include "change_summary.h"
#include "escape.h"
#include "output/data_values.h"

static void add_value_text(Text *out, const cJSON *value) {
    if (cJSON_IsBool(value)) {
        text_add(out, cJSON_IsTrue(value) ? "true" : "false");
    } else if (!value->child) {
        add_plain(out, value->valuestring ? value->valuestring : "-");
    }
    for (const cJSON *member = value->child; member; member = member->next) {
        if (member != value->child && member->string) {
            text_addf(out, " %s ", member->string);
        } else if (member != value->child) {
            text_add(out, cJSON_IsString(member) ? " " : ", ");
        }
        add_value_text(out, member);
    }
}

static void print_answer(Text *out, const cJSON *answer, bool json) {
    if (json) {
        report_print(out, answer);
        return;
    }
    for (const cJSON *field = answer->child; field; field = field->next) {
        add_plain(out, string_format(out->arena, "%-13s ", field->string));
        add_value_text(out, field);
        text_add_char(out, '\n');
    }
}

static cJSON *add_pair(cJSON *answer, const char *name, MapcPoint pair) {
    cJSON *numbers = report_add_array(answer, name);
    report_add_int(numbers, NULL, pair.x);
    report_add_int(numbers, NULL, pair.y);
    return numbers;
}

static void add_place(cJSON *answer, const char *name, const MapcPack *pack, MapcPlace place) {
    report_add_string(answer, name, place.handle ? mapc_key(pack, place) : NULL);
}

static void add_geography(cJSON *answer, const MapcPack *pack, MapcPlace place) {
    add_pair(answer, "label", mapc_label_point(pack, place));
    if (mapc_terrain_count(pack)) {
        uint32_t terrain = mapc_terrain(pack, place);
        report_add_string(answer, "terrain",
                          terrain == MAPC_NO_INDEX ? NULL : mapc_terrain_name(pack, terrain));
    }
    if (mapc_has_elevation(pack)) {
        report_add_int(answer, "elevation", mapc_elevation(pack, place));
    }
    report_add_bool(answer, "coastal", mapc_is_coastal(pack, place));
    MapcPort port = mapc_port(pack, place);
    if (port.sea.handle) {
        cJSON *object = report_add_object(answer, "port");
        add_place(object, "sea", pack, port.sea);
        add_pair(object, "at", port.point);
    }
}

static void add_neighbors(cJSON *answer, const MapcPack *pack, MapcPlace place) {
    uint32_t count = mapc_neighbor_count(pack, place);
    cJSON *neighbors = report_add_array(answer, "neighbors");
    for (uint32_t i = 0; i < count; i++) {
        add_place(neighbors, NULL, pack, mapc_neighbor(pack, place, i).place);
    }
    if (!count || mapc_neighbor(pack, place, 0).link != MAPC_LINK_UNKNOWN) {
        cJSON *links = report_add_array(answer, "links");
        for (uint32_t i = 0; i < count; i++) {
            report_add_string(links, NULL, mapc_link_name(mapc_neighbor(pack, place, i).link));
        }
    }
}

// "straits" has them all, as in hierarchy.json. The other two lists pick from it.
static void add_crossings(cJSON *answer, const MapcPack *pack, MapcPlace location) {
    cJSON *straits = report_add_array(answer, "straits");
    cJSON *bridges = NULL;
    cJSON *canals = NULL;
    for (uint32_t i = 0; i < mapc_strait_count(pack, location); i++) {
        MapcPlace other = mapc_strait(pack, location, i).place;
        MapcLink link = mapc_strait_link(pack, location, i);
        add_place(straits, NULL, pack, other);
        if (link == MAPC_LINK_BRIDGE) {
            bridges = bridges ? bridges : report_add_array(answer, "bridges");
            add_place(bridges, NULL, pack, other);
        } else if (link == MAPC_LINK_CANAL) {
            canals = canals ? canals : report_add_array(answer, "canals");
            add_place(canals, NULL, pack, other);
        }
    }
}

// As text, each value is a line of its own.
static void add_data(Arena *arena, cJSON *answer, const MapcPack *pack, MapcPlace place,
                     bool json) {
    DataColumns columns = unpack_data(arena, pack, mapc_level(pack, place));
    cJSON *data = json && columns.count ? report_add_object(answer, "data") : answer;
    FOR_EACH (column, columns) {
        DataValue value = column->values[mapc_index(pack, place)];
        const char *name = json ? column->name : string_format(arena, "data.%s", column->name);
        if (value.is_set && column->type == DATA_TEXT) {
            report_add_string(data, name, value.text);
        } else if (value.is_set) {
            Text literal = {.arena = arena};
            data_add_literal(&literal, column, value.number);
            cJSON_AddRawToObject(data, name, literal.bytes);
        }
    }
}

static void add_facts(Arena *arena, cJSON *answer, const MapcPack *pack, MapcPlace place) {
    bool is_location = mapc_level(pack, place) == MAPC_LOCATION;
    MapcBox box = mapc_box(pack, place);
    report_add_int(answer, "id", mapc_id(pack, place));
    report_add_string(answer, "name", mapc_name(pack, place));
    if (mapc_name_is_invented(pack, place)) {
        report_add_bool(answer, "invented", true);
    }
    report_add_string(answer, "kind", mapc_kind_name(mapc_kind(pack, place)));
    add_place(answer, "parent", pack, mapc_parent(pack, place));
    if (is_location) {
        report_add_string(answer, "color", string_format(arena, "#%06x", mapc_color(pack, place)));
    }
    add_pair(answer, "center", mapc_center(pack, place));
    report_add_int(answer, "pixels", (int64_t)mapc_pixels(pack, place));
    cJSON *corner_and_size = add_pair(answer, "box", (MapcPoint){box.x, box.y});
    report_add_int(corner_and_size, NULL, box.width);
    report_add_int(corner_and_size, NULL, box.height);
    if (is_location) {
        add_neighbors(answer, pack, place);
        add_crossings(answer, pack, place);
    } else {
        cJSON *children = report_add_array(answer, "children");
        for (uint32_t i = 0; i < mapc_child_count(pack, place); i++) {
            add_place(children, NULL, pack, mapc_child(pack, place, i));
        }
        add_neighbors(answer, pack, place);
    }
    add_geography(answer, pack, place);
}

static void add_shares(Arena *arena, cJSON *answer, const char *name, Shares shares, bool json) {
    if (shares.count && json) {
        add_shares_json(answer, name, shares);
    } else if (shares.count) {
        report_add_string(answer, name, describe_shares(arena, shares, UINT32_MAX));
    }
}

static Shares shares_in_pack(Arena *arena, const MapcPack *pack, MapcLevel level, const char *key,
                             MapcShareSide side) {
    uint32_t count = mapc_share_count(pack, level, key, side);
    Share *items = NEW(arena, Share, count);
    for (uint32_t i = 0; i < count; i++) {
        MapcShare share = mapc_share(pack, level, key, side, i);
        items[i] = (Share){share.key, share.pixels, share.whole};
    }
    return (Shares){items, count};
}

// Whoever asks for an area's key and forgets --level should not be left with "unknown".
static void point_to_other_levels(Text *out, const MapcPack *pack, const char *key) {
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        if (mapc_resolve(pack, level, key).status != MAPC_KEY_UNKNOWN) {
            text_addf(out, "It is known with --level %s.\n", mapc_level_name(level));
        }
    }
}

static int32_t whole_metres(float height) {
    return (int32_t)floor_within(height + 0.5, INT32_MAX);
}

void query_report_key(Text *out, const MapcPack *pack, MapcLevel level, const char *key,
                      const MapcPoint *pixel, bool json) {
    cJSON *answer = report_create(out->arena);
    MapcResolved found = mapc_resolve(pack, level, key);
    bool retired = found.status == MAPC_KEY_RETIRED;
    const char *origin = mapc_origin(pack, level, key);
    report_add_string(answer, "key", key);
    report_add_string(answer, "level", mapc_level_name(level));
    report_add_string(answer, "status", mapc_key_status_name(found.status));
    if (json || retired) {
        add_place(answer, "heir", pack, retired ? found.place : (MapcPlace){0});
    }
    if (json || origin) {
        report_add_string(answer, "origin", origin);
    }
    Shares from = shares_in_pack(out->arena, pack, level, key, MAPC_SHARES_FROM);
    Shares to = shares_in_pack(out->arena, pack, level, key, MAPC_SHARES_TO);
    add_shares(out->arena, answer, "shares", retired ? to : from, json);
    if (retired) {
        add_shares(out->arena, answer, "birth_shares", from, json);
    }
    if (found.status == MAPC_KEY_LIVE) {
        add_facts(out->arena, answer, pack, found.place);
        add_data(out->arena, answer, pack, found.place, json);
    }
    if (pixel && mapc_has_heights(pack)) {
        report_add_int(answer, "height", whole_metres(mapc_height_at(pack, pixel->x, pixel->y)));
    }
    print_answer(out, answer, json);
    if (!json && found.status == MAPC_KEY_UNKNOWN) {
        point_to_other_levels(out, pack, key);
    }
}

void query_report_path(Text *out, const MapcPack *pack, MapcPath path, bool json) {
    cJSON *answer = report_create(out->arena);
    if (path.count) {
        cJSON *places = report_add_array(answer, "path");
        for (uint32_t i = 0; i < path.count; i++) {
            add_place(places, NULL, pack, path.places[i]);
        }
        report_add_int(answer, "distance", (int64_t)path.cost);
    } else if (json) {
        report_add_string(answer, "path", NULL);
    } else {
        text_add(out, "There is no way.\n");
    }
    print_answer(out, answer, json);
}

void query_report_pack(Text *out, const MapcPack *pack, bool json) {
    cJSON *answer = report_create(out->arena);
    MapcInfo info = mapc_info(pack);
    add_pair(answer, "size", (MapcPoint){info.width, info.height});
    report_add_bool(answer, "wrap", info.wrap);
    if (mapc_is_draft(pack)) {
        report_add_bool(answer, "draft", true);
    }
    report_add_int(answer, "revision", info.revision_number);
    report_add_string(answer, "revision_id",
                      string_format(out->arena, "%016llx", (unsigned long long)info.revision));
    report_add_string(answer, "fingerprint",
                      string_format(out->arena, "%016llx", (unsigned long long)info.fingerprint));
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        report_add_int(answer, string_format(out->arena, "%ss", mapc_level_name(level)),
                       mapc_count(pack, level));
    }
    if (mapc_river_count(pack)) {
        report_add_int(answer, "rivers", mapc_river_count(pack));
    }
    if (mapc_has_heights(pack)) {
        MapcHeightRange range = mapc_height_range(pack);
        add_pair(answer, "heights",
                 (MapcPoint){whole_metres(range.lowest), whole_metres(range.highest)});
    }
    print_answer(out, answer, json);
}
