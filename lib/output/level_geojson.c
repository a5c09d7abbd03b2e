#include "output/level_geojson.h"

#include "output/flat_record.h"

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

static void add_position(Text *json, Graticule graticule, Point halves) {
    text_add_char(json, '[');
    text_add_slice(json, graticule.x[halves.x]);
    text_add_char(json, ',');
    text_add_slice(json, graticule.y[halves.y]);
    text_add_char(json, ']');
}

static void begin_feature(Text *json, const Atlas *atlas, const Geography *geography,
                          Graticule graticule, Level level, uint32_t place) {
    Point label = geography->facts[level][place].label;
    text_add(json, "{\"type\": \"Feature\", \"properties\": {");
    flat_record(json, atlas, geography, level, place);
    text_add(json, ", \"label_x\": ");
    text_add_slice(json, graticule.x[2 * label.x + 1]);
    text_add(json, ", \"label_y\": ");
    text_add_slice(json, graticule.y[2 * label.y + 1]);
    text_add(json, "}, \"geometry\": {\"type\": \"MultiPolygon\", \"coordinates\": [[");
}

Slice level_geojson(Arena *arena, const Atlas *atlas, const Geography *geography, const Mesh *mesh,
                    Graticule graticule, Level level) {
    Arena *scratch = arena_child(arena);
    Polygons polygons = polygons_of_level(scratch, atlas, mesh, level);
    Text json = {.arena = scratch};
    text_addf(&json, "{\"type\": \"FeatureCollection\", \"name\": \"%ss\", \"features\": [\n",
              LEVEL_NAMES[level]);
    for (uint32_t i = 0; i < polygons.rings.count; i++) {
        const PolygonRing *ring = &polygons.rings.items[i];
        if (i == 0 || ring[-1].place != ring->place) {
            text_add(&json, i ? "]]}},\n" : "");
            begin_feature(&json, atlas, geography, graticule, level, ring->place);
        } else {
            text_add(&json, ring->is_hole ? "," : "],[");
        }
        for (uint32_t p = 0; p < ring->count; p++) {
            text_add_char(&json, p ? ',' : '[');
            add_position(&json, graticule, polygons.points.items[ring->first + p]);
        }
        text_add_char(&json, ']');
    }
    text_add(&json, polygons.rings.count ? "]]}}\n]}\n" : "]}\n");
    Slice file = {slice_copy(arena, text_slice(&json)), json.size};
    arena_destroy(scratch);
    return file;
}
