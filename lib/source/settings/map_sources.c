// What a map file's paths lead to.
#include "os/file.h"
#include "source/settings/map_file.h"

bool source_is_geojson(const char *path) {
    static const char *const ENDINGS[] = {"geojson",  "json",  "geojsonl",
                                          "geojsons", "jsonl", "ndjson"};
    const char *dot = strrchr(path, '.');
    char lower[16] = "";
    for (size_t i = 0; dot && dot[i + 1] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)(dot[i + 1] | 0x20);
    }
    return slice_index(slice_of(lower), ENDINGS, COUNT_OF(ENDINGS)) < COUNT_OF(ENDINGS);
}

bool layer_is_geojson(const Layer *layer) {
    return layer->type == LAYER_GEOJSON ||
           (layer->type == LAYER_BORDERS && layer->path && source_is_geojson(layer->path));
}

static void add_source(Arena *arena, const char *path, Strings *sources) {
    if (path) {
        PUSH(arena, *sources, path);
    }
}

Strings map_file_data_sources(Arena *arena, const MapFile *map) {
    Strings sources = {0};
    FOR_EACH (data, map->data) {
        add_source(arena, data->path, &sources);
        FOR_EACH (column, data->columns) {
            add_source(arena, column->fill.picture.path, &sources);
            add_source(arena, column->fill.picture.legend, &sources);
            add_source(arena, column->fill.points.path, &sources);
        }
    }
    return sources;
}

Strings map_file_sources(Arena *arena, const MapFile *map) {
    const char *const singles[] = {map->path,         map->density.path,   map->elevation.path,
                                   map->terrain.path, map->terrain.legend, map->rivers.path,
                                   map->names.path};
    Strings sources = {0};
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        add_source(arena, singles[i], &sources);
    }
    FOR_EACH (layer, map->layers) {
        add_source(arena, layer->files.count ? NULL : layer->path, &sources);
        FOR_VALUES (path, layer->files) {
            add_source(arena, path, &sources);
        }
        add_source(arena, layer->legend, &sources);
    }
    FOR_EACH (sound, map->names.sounds) {
        add_source(arena, sound->path, &sources);
    }
    Strings of_data = map_file_data_sources(arena, map);
    FOR_VALUES (path, of_data) {
        PUSH(arena, sources, path);
    }
    return sources;
}

bool map_file_is_input(Arena *arena, const MapFile *map, const char *ledger, const char *path) {
    Strings inputs = map_file_sources(arena, map);
    PUSH(arena, inputs, ledger);
    PUSH(arena, inputs, map->edits);
    FOR_VALUES (input, inputs) {
        if (string_equal(path, input) || file_is_same(path, input)) {
            return true;
        }
    }
    return false;
}
