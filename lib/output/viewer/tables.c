// Columns compress better than records. Places in the order of their keys tend to lie together, so
// numbers are given as steps from the one before.
#include "output/viewer/tables.h"

#include "ledger/history.h"

typedef struct {
    Text *json;
    uint32_t count;
    int64_t last;
} Column;

static Column open_column(Text *json, const char *name) {
    text_addf(json, "\"%s\":[", name);
    return (Column){.json = json};
}

static void close_column(const Column *column) {
    text_add(column->json, "],");
}

static Text *next_cell(Column *column) {
    text_add(column->json, column->count++ ? "," : "");
    return column->json;
}

static void add_step(Column *column, int64_t number) {
    text_add_int(next_cell(column), number - column->last);
    column->last = number;
}

// Takes back the comma after the last field.
static void close_object(Text *json) {
    json->bytes[json->size - 1] = '}';
}

static int64_t index_or_minus(uint32_t index) {
    return index == NONE ? -1 : (int64_t)index;
}

enum { NUMBER_ID, NUMBER_KIND, NUMBER_PARENT, NUMBER_X, NUMBER_Y, NUMBER_COUNT };

static void add_places(Text *json, const Snapshot *snapshot, Level level) {
    static const char *const NAMES[NUMBER_COUNT] = {"id", "kind", "parent", "x", "y"};
    const SnapshotPlace *places = snapshot->places[level].items;
    uint32_t count = snapshot->places[level].count;
    Column column = open_column(json, "key");
    for (uint32_t i = 0; i < count; i++) {
        text_add_json(next_cell(&column), places[i].key);
    }
    close_column(&column);
    column = open_column(json, "name");
    for (uint32_t i = 0; i < count; i++) {
        bool repeats = i && string_equal(places[i].name, places[i - 1].name);
        text_add_json(next_cell(&column), repeats ? NULL : places[i].name);
    }
    close_column(&column);
    for (size_t n = 0; n < NUMBER_COUNT; n++) {
        column = open_column(json, NAMES[n]);
        for (uint32_t i = 0; i < count; i++) {
            const SnapshotPlace *place = &places[i];
            const int64_t numbers[NUMBER_COUNT] = {place->id, place->kind,
                                                   index_or_minus(place->parent), place->center.x,
                                                   place->center.y};
            add_step(&column, numbers[n]);
        }
        close_column(&column);
    }
}

static void add_history(Text *json, const MapcPack *pack, MapcLevel level) {
    Column column = open_column(json, "former");
    for (uint32_t i = 0; pack && i < mapc_former_count(pack, level); i++) {
        const char *key = mapc_former_key(pack, level, i);
        MapcResolved now = mapc_resolve(pack, level, key);
        text_add_char(next_cell(&column), '[');
        text_add_json(json, key);
        text_addf(json, ",\"%s\",%lld]", mapc_key_status_name(now.status),
                  (long long)index_or_minus(mapc_index(pack, now.place)));
    }
    close_column(&column);
    column = open_column(json, "origins");
    for (uint32_t i = 0; pack && i < mapc_count(pack, level); i++) {
        const char *origin = mapc_origin(pack, level, mapc_key(pack, mapc_place(pack, level, i)));
        if (origin) {
            text_addf(next_cell(&column), "[%u,", i);
            text_add_json(json, origin);
            text_add_char(json, ']');
        }
    }
    close_column(&column);
}

// A label is given from the center, which it mostly lies near.
static void add_geography(Text *json, const MapcPack *pack, MapcLevel level) {
    static const char *const NAMES[] = {"labelX", "labelY", "terrain", "elevation", "coastal"};
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Column column = open_column(json, NAMES[n]);
        for (uint32_t i = 0; pack && i < mapc_count(pack, level); i++) {
            MapcPlace place = mapc_place(pack, level, i);
            MapcPoint label = mapc_label_point(pack, place);
            MapcPoint center = mapc_center(pack, place);
            const int64_t numbers[] = {label.x - center.x, label.y - center.y,
                                       index_or_minus(mapc_terrain(pack, place)),
                                       mapc_elevation(pack, place), mapc_is_coastal(pack, place)};
            text_add_int(next_cell(&column), numbers[n]);
        }
        close_column(&column);
    }
}

static void add_terrains(Text *json, const MapcPack *pack) {
    Column column = open_column(json, "terrains");
    for (uint32_t i = 0; pack && i < mapc_terrain_count(pack); i++) {
        text_add_json(next_cell(&column), mapc_terrain_name(pack, i));
    }
    close_column(&column);
    text_addf(json, "\"hasElevation\":%s,", pack && mapc_has_elevation(pack) ? "true" : "false");
}

// Each of these adds a location's rows to a list. Its index is given as a step, and all else from
// its own index and center. A pair is listed at its earlier end.
typedef void AddWays(Column *column, const MapcPack *pack, MapcPlace location);

static void open_way(Column *column, const MapcPack *pack, MapcPlace from, MapcPlace to) {
    int64_t index = mapc_index(pack, from);
    text_addf(next_cell(column), "[%lld,%lld", (long long)(index - column->last),
              (long long)(mapc_index(pack, to) - index));
    column->last = index;
}

static void add_point(Text *json, MapcPoint point, MapcPoint center) {
    text_addf(json, ",%d,%d", point.x - center.x, point.y - center.y);
}

// The other types of link follow from the kinds of their ends.
static void add_rivers(Column *column, const MapcPack *pack, MapcPlace location) {
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, location); i++) {
        MapcNeighbor neighbor = mapc_neighbor(pack, location, i);
        if (neighbor.link == MAPC_LINK_RIVER && neighbor.place.handle > location.handle) {
            open_way(column, pack, location, neighbor.place);
            text_add_char(column->json, ']');
        }
    }
}

static void add_straits(Column *column, const MapcPack *pack, MapcPlace location) {
    for (uint32_t i = 0; i < mapc_strait_count(pack, location); i++) {
        MapcStrait strait = mapc_strait(pack, location, i);
        if (strait.place.handle > location.handle) {
            open_way(column, pack, location, strait.place);
            add_point(column->json, strait.start, mapc_center(pack, location));
            add_point(column->json, strait.end, mapc_center(pack, location));
            text_add_char(column->json, ']');
        }
    }
}

static void add_port(Column *column, const MapcPack *pack, MapcPlace location) {
    MapcPort port = mapc_port(pack, location);
    if (port.sea.handle) {
        open_way(column, pack, location, port.sea);
        add_point(column->json, port.point, mapc_center(pack, location));
        text_add_char(column->json, ']');
    }
}

static void add_ways(Text *json, const MapcPack *pack, const char *name, AddWays *add) {
    Column column = open_column(json, name);
    for (uint32_t i = 0; pack && i < mapc_count(pack, MAPC_LOCATION); i++) {
        add(&column, pack, mapc_place(pack, MAPC_LOCATION, i));
    }
    close_column(&column);
}

static void add_colors(Text *json, const Snapshot *snapshot) {
    text_add(json, "\"colors\":\"");
    for (uint32_t i = 0; i < snapshot->places[LEVEL_LOCATION].count; i++) {
        text_addf(json, "%06x", snapshot->places[LEVEL_LOCATION].items[i].color & 0xffffff);
    }
    text_add(json, "\",");
}

Slice tables_json(Arena *arena, const Snapshot *snapshot) {
    Text json = {.arena = arena};
    Canvas canvas = snapshot->owners.canvas;
    text_add(&json, "{\"name\":");
    text_add_json(&json, snapshot->name);
    text_addf(&json, ",\"width\":%d,\"height\":%d,\"wrap\":%s,\"runs\":%u,", canvas.width,
              canvas.height, canvas.wrap ? "true" : "false", snapshot->owners.runs.count);
    if (snapshot->pack) {
        MapcInfo info = mapc_info(snapshot->pack);
        text_addf(&json, "\"revision\":{\"number\":%u,\"id\":\"%s\"},", info.revision_number,
                  revision_id_text(arena, info.revision));
    }
    add_colors(&json, snapshot);
    add_terrains(&json, snapshot->pack);
    add_ways(&json, snapshot->pack, "rivers", add_rivers);
    add_ways(&json, snapshot->pack, "straits", add_straits);
    add_ways(&json, snapshot->pack, "ports", add_port);
    Column levels = open_column(&json, "levels");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        text_add_char(next_cell(&levels), '{');
        add_places(&json, snapshot, level);
        add_history(&json, snapshot->pack, (MapcLevel)level);
        add_geography(&json, snapshot->pack, (MapcLevel)level);
        close_object(&json);
    }
    close_column(&levels);
    close_object(&json);
    return text_slice(&json);
}
