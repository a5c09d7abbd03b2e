#include "output/links_geojson.h"

#include "base/json_writer.h"
#include "model/adjacency.h"

#include <stdlib.h>

// Its ends are in half pixels.
static void add_segment(JsonWriter *json, Graticule graticule, Point start, Point end) {
    graticule_put_line(json, graticule, (const Point[]){start, end}, 2);
}

// The short way round, so it is cut where it crosses the seam.
static void add_way(JsonWriter *json, Graticule graticule, Canvas canvas, Point from, Point to) {
    Point start = {2 * from.x + 1, 2 * from.y + 1};
    Point end = {2 * to.x + 1, 2 * to.y + 1};
    int32_t width = 2 * canvas.width;
    json_open_object(json, "geometry");
    json_put_word(json, "type", "MultiLineString");
    json_open_array(json, "coordinates");
    json->spaced = false;
    if (canvas.wrap && 2 * abs(end.x - start.x) > width) {
        int32_t seam = start.x < end.x ? 0 : width;
        int64_t gone = abs(seam - start.x);
        int32_t y = start.y + (int32_t)((end.y - start.y) * gone / (width - abs(end.x - start.x)));
        add_segment(json, graticule, start, (Point){seam, y});
        add_segment(json, graticule, (Point){width - seam, y}, end);
    } else {
        add_segment(json, graticule, start, end);
    }
    json->spaced = true;
    json_close_array(json);
    json_close_object(json);
}

static void add_feature(JsonWriter *json, Graticule graticule, const Atlas *atlas, Strait link,
                        bool is_border) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    json_open_object(json_line(json, 0), NULL);
    json_put_word(json, "type", "Feature");
    json_open_object(json, "properties");
    json_put_word(json, "from", locations[link.from].key);
    json_put_word(json, "to", locations[link.to].key);
    json_put_word(json, "type", link_type_name(link.type));
    json_put_bool(json, "border", is_border);
    json_put_string(json, "through", link.through == NONE ? NULL : locations[link.through].key);
    json_close_object(json);
    add_way(json, graticule, atlas->owners.canvas, link.start, link.end);
    json_close_object(json);
}

Slice links_geojson(Arena *arena, const Atlas *atlas, const Geography *geography,
                    Graticule graticule) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    const PlaceFacts *facts = geography->facts[LEVEL_LOCATION];
    Text text = {.arena = arena};
    JsonWriter json = {&text, .spaced = true};
    json_open_object(&json, NULL);
    json_put_word(&json, "type", "FeatureCollection");
    json_put_word(&json, "name", "links");
    json_open_array(&json, "features");
    FOR_VALUES (strait, geography->straits) {
        add_feature(&json, graticule, atlas, strait, false);
    }
    for (uint32_t from = 0; from < atlas->counts[LEVEL_LOCATION]; from++) {
        FOR_LINKS (link, atlas->neighbors, from) {
            uint32_t to = link->to;
            LinkType type = geography->link_types[link - atlas->neighbors.links];
            if (from < to && type != link_type_of_kinds(locations[from].kind, locations[to].kind)) {
                Strait way = {from, to, NONE, facts[from].label, facts[to].label, type};
                add_feature(&json, graticule, atlas, way, true);
            }
        }
    }
    json_close_array(json_line(&json, 0));
    json_close_object(&json);
    text_add_char(&text, '\n');
    return text_slice(&text);
}
