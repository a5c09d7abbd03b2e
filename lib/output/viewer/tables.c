// Columns compress better than records. Places in the order of their keys tend to lie together, so
// numbers are given as steps from the one before.
#include "output/viewer/tables.h"

#include "ledger/history.h"
#include "model/adjacency.h"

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

static void add_places(Text *json, const Atlas *atlas, Level level) {
    static const char *const NAMES[NUMBER_COUNT] = {"id", "kind", "parent", "x", "y"};
    const AtlasPlace *places = atlas->places[level];
    uint32_t count = atlas->counts[level];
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
            const AtlasPlace *place = &places[i];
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
static void add_facts(Text *json, const StoredMap *map, Level level) {
    static const char *const NAMES[] = {"labelX", "labelY", "terrain", "elevation", "coastal"};
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Column column = open_column(json, NAMES[n]);
        for (uint32_t i = 0; map->geography && i < map->atlas.counts[level]; i++) {
            PlaceFacts facts = map->geography->facts[level][i];
            Point center = map->atlas.places[level][i].center;
            const int64_t numbers[] = {facts.label.x - center.x, facts.label.y - center.y,
                                       index_or_minus(facts.terrain), facts.elevation,
                                       facts.coastal};
            text_add_int(next_cell(&column), numbers[n]);
        }
        close_column(&column);
    }
}

static void add_terrains(Text *json, const Geography *geography) {
    Column column = open_column(json, "terrains");
    for (uint32_t i = 0; i < geography->terrain_names.count; i++) {
        text_add_json(next_cell(&column), geography->terrain_names.items[i]);
    }
    close_column(&column);
    text_addf(json, "\"hasElevation\":%s,", geography->has_elevation ? "true" : "false");
}

// `from` is given as a step, and all else from its index and center.
static void add_way(Column *column, const Atlas *atlas, uint32_t from, uint32_t to,
                    const Point *points, size_t point_count) {
    Point center = atlas->places[LEVEL_LOCATION][from].center;
    text_addf(next_cell(column), "[%lld,%lld", (long long)(from - column->last),
              (long long)to - from);
    column->last = from;
    for (size_t i = 0; i < point_count; i++) {
        text_addf(column->json, ",%d,%d", points[i].x - center.x, points[i].y - center.y);
    }
    text_add_char(column->json, ']');
}

// The other types of link follow from the kinds of their ends. A pair is listed at its earlier end.
static void add_ways(Text *json, const Atlas *atlas, const Geography *geography) {
    Column column = open_column(json, "rivers");
    for (uint32_t i = 0; geography->link_types && i < atlas->counts[LEVEL_LOCATION]; i++) {
        FOR_LINKS (link, atlas->neighbors, i) {
            if (geography->link_types[link - atlas->neighbors.links] == LINK_RIVER &&
                link->to > i) {
                add_way(&column, atlas, i, link->to, NULL, 0);
            }
        }
    }
    close_column(&column);
    column = open_column(json, "straits");
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        Strait strait = geography->straits.items[i];
        add_way(&column, atlas, strait.from, strait.to, (Point[]){strait.start, strait.end}, 2);
    }
    close_column(&column);
    column = open_column(json, "ports");
    for (uint32_t i = 0; geography->ports && i < atlas->counts[LEVEL_LOCATION]; i++) {
        if (geography->ports[i].sea != NONE) {
            add_way(&column, atlas, i, geography->ports[i].sea, &geography->ports[i].point, 1);
        }
    }
    close_column(&column);
}

Slice tables_json(Arena *arena, const StoredMap *map) {
    const Atlas *atlas = &map->atlas;
    const Geography *geography = map->geography ? map->geography : &(Geography){0};
    Canvas canvas = atlas->owners.canvas;
    Text json = {.arena = arena};
    text_add(&json, "{\"name\":");
    text_add_json(&json, map->name);
    text_addf(&json, ",\"width\":%d,\"height\":%d,\"wrap\":%s,\"runs\":%u,", canvas.width,
              canvas.height, canvas.wrap ? "true" : "false", atlas->owners.runs.count);
    if (stored_map_is_issued(map)) {
        MapcInfo info = mapc_info(map->pack);
        text_addf(&json, "\"revision\":{\"number\":%u,\"id\":\"%s\"},", info.revision_number,
                  revision_id_text(arena, info.revision));
    }
    text_add(&json, "\"colors\":\"");
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        text_addf(&json, "%06x", atlas->places[LEVEL_LOCATION][i].color & 0xffffff);
    }
    text_add(&json, "\",");
    add_terrains(&json, geography);
    add_ways(&json, atlas, geography);
    Column levels = open_column(&json, "levels");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        text_add_char(next_cell(&levels), '{');
        add_places(&json, atlas, level);
        add_history(&json, map->pack, (MapcLevel)level);
        add_facts(&json, map, level);
        close_object(&json);
    }
    close_column(&levels);
    close_object(&json);
    return text_slice(&json);
}
