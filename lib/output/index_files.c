#include "output/index_files.h"

#include "model/adjacency.h"
#include "output/data_values.h"
#include "output/place_json.h"
#include "output/png/png_writer.h"

static void paint_indexes(const RunMap *owners, Band band, IndexEncoding encoding) {
    for (int32_t y = band.top; y < band.bottom; y++) {
        uint8_t *at = band_row(band, y);
        FOR_RUNS (run, owners, y) {
            for (int32_t x = run->x0; x < run->x1; x++) {
                if (encoding == INDEX_GREY) {
                    *at++ = (uint8_t)(run->value >> 8);
                    *at++ = (uint8_t)run->value;
                } else {
                    *at++ = (uint8_t)run->value;
                    *at++ = (uint8_t)(run->value >> 8);
                    *at++ = (uint8_t)(run->value >> 16);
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
    return file_parts_join(arena, png_encode(arena, &picture, threads));
}

// Nothing is -1, since Unity's reader has no null for a number.
static void add_location(JsonWriter *json, const Atlas *atlas, const Geography *geography,
                         uint32_t index) {
    Port port = geography->ports[index];
    json_open_object(json, NULL);
    json_put_int(json, "index", index);
    place_json_flat(json, atlas, geography, LEVEL_LOCATION, index);
    json_put_point(json, "center", atlas->places[LEVEL_LOCATION][index].center);
    json_put_point(json, "label", geography->facts[LEVEL_LOCATION][index].label);
    json_put_index(json, "port_sea", port.sea);
    json_open_array(json, "port");
    if (port.sea != NONE) {
        json_put_int(json, NULL, port.point.x);
        json_put_int(json, NULL, port.point.y);
    }
    json_close_array(json);
    json_open_array(json, "neighbors");
    FOR_LINKS (link, atlas->neighbors, index) {
        json_put_int(json, NULL, link->to);
    }
    json_close_array(json);
    place_json_links(json, atlas, geography, index);
    data_put_object(json, atlas->data[LEVEL_LOCATION], index);
    json_close_object(json);
}

static void add_strait(JsonWriter *json, Strait strait) {
    json_open_object(json, NULL);
    json_put_int(json, "from", strait.from);
    json_put_int(json, "to", strait.to);
    json_put_index(json, "through", strait.through);
    json_put_point(json, "start", strait.start);
    json_put_point(json, "end", strait.end);
    json_put_word(json, "type", link_type_name(strait.type));
    json_close_object(json);
}

Slice index_json(Arena *arena, const Atlas *atlas, const Geography *geography,
                 IndexEncoding encoding) {
    Canvas canvas = atlas->owners.canvas;
    Text text = {.arena = arena};
    JsonWriter json = {&text, .spaced = true};
    json_open_object(&json, NULL);
    json_put_int(&json, "format", 1);
    json_put_point(&json, "size", (Point){canvas.width, canvas.height});
    json_put_bool(&json, "wrap", canvas.wrap);
    json_put_word(&json, "encoding", encoding == INDEX_GREY ? "grey16" : "rgb");
    json_open_array(json_line(&json, 0), "locations");
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        add_location(json_line(&json, 0), atlas, geography, i);
    }
    json_close_array(json_line(&json, 0));
    json_open_array(json_line(&json, 0), "straits");
    FOR_VALUES (strait, geography->straits) {
        add_strait(json_line(&json, 0), strait);
    }
    json_close_array(json_line(&json, 0));
    json_close_object(&json);
    text_add_char(&text, '\n');
    return text_slice(&text);
}
