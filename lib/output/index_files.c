#include "output/index_files.h"

#include "output/flat_record.h"
#include "output/geography_json.h"
#include "output/png/png_writer.h"

static void paint_indexes(const RunMap *owners, Band band, IndexEncoding encoding) {
    for (int32_t y = band.top; y < band.bottom; y++) {
        uint8_t *at = band_row(band, y);
        for (uint32_t i = runmap_row(owners, y); i < runmap_row(owners, y + 1); i++) {
            Run run = owners->runs.items[i];
            for (int32_t x = run.x0; x < run.x1; x++) {
                if (encoding == INDEX_GREY) {
                    *at++ = (uint8_t)(run.value >> 8);
                    *at++ = (uint8_t)run.value;
                } else {
                    *at++ = (uint8_t)run.value;
                    *at++ = (uint8_t)(run.value >> 8);
                    *at++ = (uint8_t)(run.value >> 16);
                }
            }
        }
    }
}

static void paint_grey(const void *owners, Band band, Arena *scratch) {
    (void)scratch;
    paint_indexes(owners, band, INDEX_GREY);
}

static void paint_rgb(const void *owners, Band band, Arena *scratch) {
    (void)scratch;
    paint_indexes(owners, band, INDEX_RGB);
}

Slice index_png(Arena *arena, const Atlas *atlas, IndexEncoding encoding, int threads) {
    Canvas canvas = atlas->owners.canvas;
    PngImage picture = {canvas.width, canvas.height, .is_deep_grey = encoding == INDEX_GREY,
                        .paint = encoding == INDEX_GREY ? paint_grey : paint_rgb,
                        .context = &atlas->owners};
    return png_encode(arena, &picture, threads);
}

// Unity's reader has no null for a number.
static long long index_or_minus_one(uint32_t index) {
    return index == NONE ? -1 : (long long)index;
}

static void add_location(Text *json, const Atlas *atlas, const Geography *geography,
                         uint32_t index) {
    Point center = atlas->places[LEVEL_LOCATION][index].center;
    Point label = geography->facts[LEVEL_LOCATION][index].label;
    Port port = geography->ports[index];
    text_addf(json, "{\"index\": %u, ", index);
    flat_record(json, atlas, geography, LEVEL_LOCATION, index);
    text_addf(json, ", \"center\": [%d, %d], \"label\": [%d, %d], \"port_sea\": %lld, \"port\": ",
              center.x, center.y, label.x, label.y, index_or_minus_one(port.sea));
    text_add(json, port.sea == NONE
                       ? "[]"
                       : string_format(json->arena, "[%d, %d]", port.point.x, port.point.y));
    const uint32_t *first = &atlas->neighbors.first[index];
    text_add(json, ", \"neighbors\": [");
    for (uint32_t i = first[0]; i < first[1]; i++) {
        text_add(json, i > first[0] ? ", " : "");
        text_add_int(json, atlas->neighbors.links[i].to);
    }
    text_add_char(json, ']');
    geography_json_links(json, atlas, geography, index);
    text_add_char(json, '}');
}

Slice index_json(Arena *arena, const Atlas *atlas, const Geography *geography,
                 IndexEncoding encoding) {
    Canvas canvas = atlas->owners.canvas;
    Text json = {.arena = arena};
    text_addf(&json,
              "{\"format\": 1, \"size\": [%d, %d], \"wrap\": %s, \"encoding\": \"%s\",\n"
              "\"locations\": [",
              canvas.width, canvas.height, canvas.wrap ? "true" : "false",
              encoding == INDEX_GREY ? "grey16" : "rgb");
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        text_add(&json, i ? ",\n" : "\n");
        add_location(&json, atlas, geography, i);
    }
    text_add(&json, "\n],\n\"straits\": [");
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        Strait strait = geography->straits.items[i];
        text_addf(&json,
                  "%s{\"from\": %u, \"to\": %u, \"through\": %lld, \"start\": [%d, %d], "
                  "\"end\": [%d, %d]}",
                  i ? ",\n" : "\n", strait.from, strait.to, index_or_minus_one(strait.through),
                  strait.start.x, strait.start.y, strait.end.x, strait.end.y);
    }
    text_add(&json, "\n]}\n");
    return text_slice(&json);
}
