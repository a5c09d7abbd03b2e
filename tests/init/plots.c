#include "init/plots.h"

#include <cJSON.h>

void write_plots(const char *name, const Plot *plots, size_t count) {
    Text text = {.arena = test_arena()};
    text_add(&text, "{'type': 'FeatureCollection', 'features': [");
    for (size_t i = 0; i < count; i++) {
        Plot p = plots[i];
        text_addf(&text,
                  "%s{'type': 'Feature', 'properties': {%s}, 'geometry': {'type': ", i ? "," : "",
                  p.properties);
        if (p.west < p.east) {
            text_addf(&text,
                      "'Polygon', 'coordinates': [[[%f,%f],[%f,%f],[%f,%f],[%f,%f],[%f,%f]]]",
                      p.west, p.south, p.east, p.south, p.east, p.north, p.west, p.north, p.west,
                      p.south);
        } else if (p.south < p.north) {
            text_addf(&text, "'LineString', 'coordinates': [[%f,%f],[%f,%f]]", p.west, p.south,
                      p.west, p.north);
        } else {
            text_addf(&text, "'Point', 'coordinates': [%f,%f]", p.west, p.south);
        }
        text_add(&text, "}}\n");
    }
    text_add(&text, "]}");
    for (char *quote = text.bytes; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    test_write_text(name, text.bytes);
}

int64_t pixels_of_kind(const char *folder, const char *kind) {
    const char *path = string_format(test_arena(), "%s/build/hierarchy.json", folder);
    cJSON *hierarchy = cJSON_Parse(test_read(test_path(path)).bytes);
    const cJSON *location = NULL;
    int64_t pixels = 0;
    cJSON_ArrayForEach(location, cJSON_GetObjectItem(hierarchy, "locations")) {
        if (string_equal(cJSON_GetObjectItem(location, "kind")->valuestring, kind)) {
            pixels += cJSON_GetObjectItem(location, "pixels")->valueint;
        }
    }
    cJSON_Delete(hierarchy);
    return pixels;
}
