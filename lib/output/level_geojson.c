#include "output/level_geojson.h"

#include "output/data_values.h"
#include "output/place_json.h"

// A line may pass a pixel's middle by as little as 1/180 of a half pixel.
enum { PARTS_OF_A_HALF_PIXEL = 500, MOST_DECIMALS = 20 };

static int decimals_for(const double *coordinates, uint32_t count) {
    int decimals = 0;
    double unit = 1;
    for (uint32_t i = 1; i < count; i++) {
        double step = coordinates[i] - coordinates[i - 1];
        while (unit * PARTS_OF_A_HALF_PIXEL > MAX(step, -step) && decimals < MOST_DECIMALS) {
            unit /= 10;
            decimals++;
        }
    }
    return decimals;
}

const Slice *graticule_axis(Arena *arena, const double *coordinates, uint32_t count) {
    int decimals = decimals_for(coordinates, count);
    Slice *axis = NEW_RAW(arena, Slice, count);
    for (uint32_t i = 0; i < count; i++) {
        Slice text = slice_of(string_format(arena, "%.*f", decimals, coordinates[i]));
        while (decimals && text.bytes[text.size - 1] == '0') {
            text.size--;
        }
        text.size -= text.bytes[text.size - 1] == '.';
        axis[i] = slice_is(text, "-0") ? slice_of("0") : text;
    }
    return axis;
}

void graticule_put_line(JsonWriter *json, Graticule graticule, const Point *halves,
                        uint32_t count) {
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < count; i++) {
        json_open_array(json, NULL);
        json_put_raw(json, NULL, graticule.x[halves[i].x]);
        json_put_raw(json, NULL, graticule.y[halves[i].y]);
        json_close_array(json);
    }
    json_close_array(json);
}

// Of the place whose first ring is `ring`. Returns the first of the next place.
static uint32_t add_geometry(JsonWriter *json, Graticule graticule, const Polygons *polygons,
                             uint32_t ring) {
    const PolygonRing *rings = polygons->rings.items;
    json_open_object(json, "geometry");
    json_put_word(json, "type", "MultiPolygon");
    json_open_array(json, "coordinates");
    json->spaced = false;
    for (uint32_t place = rings[ring].place;
         ring < polygons->rings.count && rings[ring].place == place;) {
        json_open_array(json, NULL);
        do {
            graticule_put_line(json, graticule, &polygons->points.items[rings[ring].first],
                               rings[ring].count);
            ring++;
        } while (ring < polygons->rings.count && rings[ring].is_hole);
        json_close_array(json);
    }
    json->spaced = true;
    json_close_array(json);
    json_close_object(json);
    return ring;
}

Slice level_geojson(Arena *arena, const Atlas *atlas, const Geography *geography, const Mesh *mesh,
                    Graticule graticule, Level level) {
    Arena *scratch = arena_child(arena);
    Polygons polygons = polygons_of_level(scratch, atlas, mesh, level);
    // A GIS can style and filter only by plain properties, so the data is not nested.
    Strings data_names = data_flat_names(scratch, atlas->data[level]);
    Text text = {.arena = scratch};
    JsonWriter json = {&text, .spaced = true};
    json_open_object(&json, NULL);
    json_put_word(&json, "type", "FeatureCollection");
    json_put_word(&json, "name", string_format(scratch, "%ss", LEVEL_NAMES[level]));
    json_open_array(&json, "features");
    for (uint32_t ring = 0; ring < polygons.rings.count;) {
        uint32_t place = polygons.rings.items[ring].place;
        Point label = geography->facts[level][place].label;
        json_open_object(json_line(&json, 0), NULL);
        json_put_word(&json, "type", "Feature");
        json_open_object(&json, "properties");
        place_json_flat(&json, atlas, geography, level, place);
        json_put_raw(&json, "label_x", graticule.x[2 * label.x + 1]);
        json_put_raw(&json, "label_y", graticule.y[2 * label.y + 1]);
        for (uint32_t i = 0; i < data_names.count; i++) {
            const DataColumn *column = &atlas->data[level].items[i];
            data_put_value(&json, data_names.items[i], column, column->values[place]);
        }
        json_close_object(&json);
        ring = add_geometry(&json, graticule, &polygons, ring);
        json_close_object(&json);
    }
    json_close_array(json_line(&json, 0));
    json_close_object(&json);
    text_add_char(&text, '\n');
    Slice file = {slice_copy(arena, text_slice(&text)), text.size};
    arena_destroy(scratch);
    return file;
}
